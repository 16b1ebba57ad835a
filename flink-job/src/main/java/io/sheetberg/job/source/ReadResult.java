package io.sheetberg.job.source;

import io.sheetberg.conform.result.Event;
import io.sheetberg.load.Bundle;
import java.util.List;

/**
 * What a worker sends the committer for an {@link Assignment}. The rows are in data files.
 *
 * @param notices those of the assignment, and what went wrong in a table's upkeep
 */
public record ReadResult(
    Ticket ticket,
    String configText,
    Bundle bundle,
    List<Event> notices,
    Assignment.Sequel sequel) {}
