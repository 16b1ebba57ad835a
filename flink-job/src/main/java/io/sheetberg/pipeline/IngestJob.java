package io.sheetberg.pipeline;

import io.sheetberg.contract.Config;
import io.sheetberg.coordinator.TypeChanges;
import io.sheetberg.lake.Journal;
import io.sheetberg.lake.Warehouse;
import io.sheetberg.landing.Area;
import io.sheetberg.landing.JobSpec;
import io.sheetberg.landing.KnownAreas;
import io.sheetberg.landing.LandingSource;
import io.sheetberg.landing.Listing;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * The job graph, the same on a laptop and on a cluster.
 *
 * <pre>
 * dispatcher ─ assignments ─► workers (read, conform, write Parquet) ─ handovers ─► coordinator
 *     ▲                                                                                  │
 *     └───────────────────────────────── the ledger ◄────────────────────────────────────┘
 * </pre>
 */
public final class IngestJob {
  private IngestJob() {}

  /** Makes the warehouse if need be, and refuses a job that does not fit it. */
  public static void prepare(JobSpec job, Config config) {
    for (Area area : job.areas()) {
      Listing.requireFolder(area);
      new Listing(area, job.warehouse().location(), job.configLocation()).close();
    }
    try (Warehouse warehouse = Warehouse.create(job.warehouse());
        Journal journal = new Journal(warehouse)) {
      journal.recover();
      TypeChanges.refuse(warehouse, config);
      KnownAreas.remember(warehouse.store(), job.areas());
    }
  }

  /** Adds the job to an environment. It sets no Flink option, since Managed Flink forbids most. */
  public static void define(StreamExecutionEnvironment environment, JobSpec job) {
    environment
        .fromSource(
            new LandingSource(job),
            WatermarkStrategy.noWatermarks(),
            "read",
            PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO)
        .uid("sheetberg-read")
        .global()
        .sinkTo(new CommitSink(job))
        .name("commit")
        .uid("sheetberg-commit")
        .setParallelism(1)
        .setMaxParallelism(1);
  }
}
