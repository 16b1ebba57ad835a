package io.sheetberg.bench;

import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.Map;

/** Small files from S3 into S3 and Glue, as moto serves them, with a network's delay. */
final class S3Benchmark {
  private static final int DELAY_MILLIS = 30;
  private static final String LAKE = "--warehouse=s3://lake/";

  private S3Benchmark() {}

  static void run() throws Exception {
    for (int files : List.of(50, 500)) {
      try (Site site = new Site(List.of(Orders.CONTRACT))) {
        Orders.drop(site, 0, files);
        ProcessBuilder server =
            new ProcessBuilder(
                "python3", "bench/slow_s3.py", site.landing().toString(), "" + DELAY_MILLIS);
        server.environment().put("PYTHONPATH", ".ci/tools/python");
        Process moto = server.redirectError(Redirect.DISCARD).start();
        try {
          String endpoint = moto.inputReader().readLine();
          if (endpoint == null) {
            Report.line("  NOT RUN: it needs moto, which .ci/setup-aws sets up");
            return;
          }
          double seconds = run(site, endpoint, "ingest", "s3://landing/", LAKE).seconds();
          String count = "select count(*) n from " + Orders.TABLE;
          Report.agree(
              "Sheetberg",
              List.of("n", "" + files * Inputs.SMALL_FILE_ROWS),
              run(site, endpoint, "sql", "--format=csv", LAKE, count).output().lines().toList());
          Report.seconds(files + " files, " + DELAY_MILLIS + " ms added to each request", seconds);
        } finally {
          moto.destroy();
        }
      }
    }
  }

  private static Command run(Site site, String endpoint, String... arguments) throws Exception {
    ProcessBuilder command = site.command(arguments);
    command.environment().keySet().removeIf(name -> name.startsWith("AWS_"));
    command
        .environment()
        .putAll(
            Map.of(
                "AWS_ENDPOINT_URL", endpoint,
                "AWS_REGION", "us-east-1",
                "AWS_ACCESS_KEY_ID", "dummy",
                "AWS_SECRET_ACCESS_KEY", "dummy",
                "AWS_EC2_METADATA_DISABLED", "true"));
    return Command.run(command);
  }
}
