import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Maps;
import io.trino.plugin.iceberg.IcebergPlugin;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.SqlDate;
import io.trino.spi.type.SqlDecimal;
import io.trino.spi.type.SqlTimestamp;
import io.trino.spi.type.Type;
import io.trino.testing.MaterializedResult;
import io.trino.testing.StandaloneQueryRunner;
import io.trino.testing.TestingSession;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/**
 * Answers queries.json in answers.json, on the Glue database that its argument names. Trino needs
 * Java 25, so the tests launch this file from source. A file lake.properties adds a second catalog.
 */
public class Queries {
  public static void main(String[] arguments) throws Exception {
    ObjectMapper json = new ObjectMapper();
    String endpoint = System.getenv("AWS_ENDPOINT_URL");
    String region = System.getenv("AWS_REGION");
    try (StandaloneQueryRunner trino =
        new StandaloneQueryRunner(
            TestingSession.testSessionBuilder()
                .setCatalog("glue")
                .setSchema(arguments[0])
                .build())) {
      trino.installPlugin(new IcebergPlugin());
      trino.createCatalog(
          "glue",
          "iceberg",
          Map.of(
              "iceberg.catalog.type", "glue",
              "hive.metastore.glue.endpoint-url", endpoint,
              "hive.metastore.glue.region", region,
              "fs.s3.enabled", "true",
              "s3.endpoint", endpoint,
              "s3.region", region,
              "s3.path-style-access", "true"));
      if (Files.exists(Path.of("lake.properties"))) {
        Properties lake = new Properties();
        lake.load(Files.newBufferedReader(Path.of("lake.properties")));
        String connector = (String) lake.remove("connector.name");
        trino.createCatalog("lake", connector, Maps.fromProperties(lake));
      }
      Map<String, Object> answers = new LinkedHashMap<>();
      json.readValue(new File("queries.json"), new TypeReference<Map<String, String>>() {})
          .forEach((name, query) -> answers.put(name, rows(trino.execute(query))));
      json.writeValue(new File("answers.json"), answers);
    } catch (Throwable e) {
      e.printStackTrace();
      System.exit(1);
    }
    System.exit(0);
  }

  private static List<?> rows(MaterializedResult result) {
    return result.getMaterializedRows().stream()
        .map(row -> object(result.getColumnNames(), result.getTypes(), row.getFields()))
        .toList();
  }

  private static Map<String, Object> object(List<String> names, List<Type> types, List<?> values) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int field = 0; field < names.size(); field++) {
      object.put(names.get(field), plain(types.get(field), values.get(field)));
    }
    return object;
  }

  /** A value as `sheetberg sql --format json` spells it. */
  private static Object plain(Type type, Object value) {
    if (value != null && type instanceof RowType struct) {
      return object(
          struct.getFields().stream().map(field -> field.getName().orElseThrow()).toList(),
          struct.getTypeParameters(),
          (List<?>) value);
    }
    return switch (value) {
      case List<?> list ->
          list.stream().map(item -> plain(((ArrayType) type).getElementType(), item)).toList();
      case SqlDecimal number -> number.toBigDecimal();
      case SqlDate date -> date.toString();
      case SqlTimestamp time ->
          DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time.toLocalDateTime()).replace('T', ' ');
      case null -> null;
      default -> value;
    };
  }
}
