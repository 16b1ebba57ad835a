package io.sheetberg.job.source;

/**
 * A bundle's place in the order of decisions. Small and large files have a lane each, in which they
 * keep their order. A large file also waits for the small ones found with or before it, and no
 * small file ever waits for a large one.
 *
 * @param number its place in its lane, from 0
 * @param afterSmall how many bundles of the small lane come before it
 */
public record Ticket(Lane lane, long number, long afterSmall) {
  /** Each worker has one assignment of each lane at a time. */
  public enum Lane {
    SMALL,
    LARGE,
    /** The committer's {@link WorkOrder}s, which wait behind no file. */
    REQUESTED
  }
}
