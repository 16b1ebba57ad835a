package io.sheetberg.job.source;

import java.util.List;
import org.apache.flink.api.connector.source.SourceEvent;

/**
 * A worker asks for work in a lane.
 *
 * @param process names its TaskManager, whose workers share their memory
 * @param unread the paths of its last assignment that had changed or gone
 */
record WorkRequest(String process, Ticket.Lane lane, List<String> unread) implements SourceEvent {}
