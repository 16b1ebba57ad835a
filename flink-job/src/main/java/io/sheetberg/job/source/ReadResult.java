package io.sheetberg.job.source;

import io.sheetberg.conform.result.Event;
import io.sheetberg.load.Bundle;
import java.util.List;

/** What a worker sends the committer for an {@link Assignment}. The rows are in data files. */
public record ReadResult(
    Ticket ticket, String configText, Bundle bundle, List<Event> notices, boolean isBacklog) {}
