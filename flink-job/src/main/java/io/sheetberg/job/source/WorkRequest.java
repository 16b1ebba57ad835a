package io.sheetberg.job.source;

import java.util.List;
import org.apache.flink.api.connector.source.SourceEvent;

/**
 * A worker asks for work in a lane.
 *
 * @param unread the paths of its last assignment that had changed or gone
 */
record WorkRequest(Ticket.Lane lane, List<String> unread) implements SourceEvent {}
