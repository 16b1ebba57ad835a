package io.sheetberg.landing;

import io.sheetberg.conform.Event;
import io.sheetberg.load.Bundle;
import java.util.List;

/** What a worker sends the coordinator for an {@link Assignment}. The rows are in data files. */
public record Handover(
    Ticket ticket, String configText, Bundle bundle, List<Event> notices, boolean isBacklog) {}
