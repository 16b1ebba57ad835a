package io.sheetberg.job.graph;

import io.sheetberg.alerts.Webhook;
import io.sheetberg.contract.Config;
import io.sheetberg.coordinator.schema.TypeChanges;
import io.sheetberg.job.sink.CommitSink;
import io.sheetberg.job.source.LandingSource;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.journal.Journal;
import io.sheetberg.landing.Listing;
import io.sheetberg.settings.JobSpec;
import io.sheetberg.settings.KnownAreas;
import io.sheetberg.settings.ResolvedArea;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * The job graph, the same on a laptop and on a cluster.
 *
 * <pre>
 * enumerator ─ assignments ─► workers (read, write Parquet) ─ results ─► committer
 *     ▲                                                                      │
 *     └──────────────────────────── the ledger ◄─────────────────────────────┘
 * </pre>
 */
public final class IngestJob {
  private IngestJob() {}

  /** Makes the warehouse if need be, and refuses a job that does not fit it. */
  public static void prepare(JobSpec job, Config config) {
    Webhook.requireAddress(config.alerts());
    for (ResolvedArea area : job.areas()) {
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
        // Under the uid of release 0.1, its savepoints would bring back a maximum parallelism of 1.
        .uid("sheetberg-committer")
        .setParallelism(1)
        // Managed Flink caps the whole application at the smallest maximum of any operator.
        .setMaxParallelism(Transformation.UPPER_BOUND_MAX_PARALLELISM);
  }
}
