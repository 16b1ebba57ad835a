package io.sheetberg.aws;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableMap;
import io.sheetberg.samples.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What docs/querying.md tells Trino and Athena, tried on Trino as it is written there. */
class QueryingPageIT {
  private static final String MONTHLY =
      "select source_period, amount, state from monthly order by 1";

  @Test
  void theViewWorksOnGlueAndTheCatalogSettingsOnALocalWarehouse(@TempDir Path folder)
      throws IOException {
    Moto aws = Moto.get();
    String name = "t" + UUID.randomUUID().toString().replace("-", "");
    String config = "s3://" + name + "/sheetberg.yaml";
    aws.proxy.reset();
    aws.makeBuckets(name);
    aws.put(config, "landing: in\nwarehouse: lake\ndatabase: " + name + "\n");
    aws.put("s3://" + name + "/in/sales 2025-01.csv", "item,amount\npen,1.5\nink,2\n");
    aws.put("s3://" + name + "/in/sales 2025-03.csv", "item,amount\npad,4.25\n");
    assertThat(aws.sheetberg("ingest", "--config", config).status()).isZero();

    Session local = new Session(folder);
    Path file = Files.createDirectory(folder.resolve("in")).resolve("sales 2025-01.csv");
    for (String content : List.of("item,amount\npen,100\n", "item,amount\npen,7.5\nink,1\n")) {
      Files.writeString(file, content);
      local.output("ingest", file.getParent());
    }
    Files.writeString(
        folder.resolve("lake.properties"),
        block("properties").replace("/data/warehouse", folder.resolve("warehouse").toString()));

    JsonNode answers =
        Trino.run(
            folder,
            aws.endpoint,
            name,
            ImmutableMap.of(
                "view",
                block("sql"),
                "monthly",
                MONTHLY,
                "local",
                "select sum(amount) as amount from lake.sheetberg.sales"));

    assertThat(answers.path("monthly").findValuesAsText("amount"))
        .containsExactly("3.5", "null", "4.25");
    assertThat(answers.path("monthly").findValuesAsText("state"))
        .containsExactly("ok", "missing", "ok");
    assertThat(answers.at("/local/0/amount").asDouble())
        .as("without the replaced row")
        .isEqualTo(8.5);
  }

  private static String block(String language) throws IOException {
    Matcher block =
        Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
            .matcher(Files.readString(Path.of("../docs/querying.md")));
    assertThat(block.find()).isTrue();
    return block.group(1);
  }
}
