package io.sheetberg.contract;

import static com.google.common.base.Preconditions.checkArgument;

import io.sheetberg.contract.Contract.Mode;
import io.sheetberg.contract.FeedRules.Every;
import io.sheetberg.contract.FeedRules.Expect;
import io.sheetberg.contract.FeedRules.Reference;
import io.sheetberg.contract.YamlSetting.Mapping;
import io.sheetberg.values.Names;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a contract's {@code history} and {@code expect}, and its columns' {@code references}. */
final class FeedRulesLoader {
  static final List<String> EXPECT_KEYS = List.of("every", "within", "for_each", "except");

  private FeedRulesLoader() {}

  /**
   * @param declared the names of the contract's columns
   * @param columns reads a setting that names some of them
   */
  static FeedRules load(
      Mapping contract,
      Mode mode,
      Set<String> declared,
      Function<YamlSetting, List<String>> columns) {
    boolean history = contract.get("history").flag();
    if (mode == Mode.UPSERT && !contract.get("key").isPresent()) {
      contract.get("mode").error("upsert needs \"key\", the columns that identify a record");
    }
    if (history) {
      checkHistory(contract, mode, declared);
    }
    return new FeedRules(
        history, expect(contract.get("expect"), columns), references(contract.get("columns")));
  }

  private static void checkHistory(Mapping contract, Mode mode, Set<String> declared) {
    YamlSetting history = contract.get("history");
    if (mode != Mode.UPSERT && mode != Mode.OVERWRITE) {
      history.error("this needs \"mode: upsert\" or \"mode: overwrite\"");
    } else if (mode == Mode.OVERWRITE && !contract.get("key").isPresent()) {
      history.error("this needs \"key\", the columns that identify a record");
    }
    for (String own : List.of(FeedRules.VALID_FROM, FeedRules.VALID_TO)) {
      if (declared.contains(own)) {
        history.error(
            "the history has a column \"%s\" of its own; rename yours, and list its header under \"aliases\""
                .formatted(own));
      }
    }
  }

  private static @Nullable Expect expect(
      YamlSetting setting, Function<YamlSetting, List<String>> columns) {
    Mapping keys = setting.section(EXPECT_KEYS);
    Every every = keys.require("every").choice(List.of(Every.values()));
    Duration within = keys.get("within").read(FeedRulesLoader::duration);
    List<String> forEach = columns.apply(keys.get("for_each"));
    if (forEach.size() > 1) {
      keys.get("for_each").error("name one column");
    }
    if (keys.get("except").isPresent() && !keys.get("for_each").isPresent()) {
      keys.get("except").error("this needs \"for_each\", the column that names the sender");
    }
    List<String> except = keys.get("except").list(Function.identity());
    return every == null
        ? null
        : new Expect(
            every,
            Objects.requireNonNullElse(within, Duration.ZERO),
            forEach.isEmpty() ? null : forEach.get(0),
            except);
  }

  private static Duration duration(String text) {
    checkArgument(text.matches("\\d{1,4}[hdw]"), "write hours, days or weeks, like 36h, 10d or 2w");
    int count = Integer.parseInt(text.substring(0, text.length() - 1));
    return text.endsWith("h")
        ? Duration.ofHours(count)
        : Duration.ofDays(text.endsWith("w") ? 7L * count : count);
  }

  private static List<Reference> references(YamlSetting columns) {
    List<Reference> references = new ArrayList<>();
    for (String column : columns.entries().keySet()) {
      Reference reference = referenceSetting(columns, column).read(text -> reference(column, text));
      if (reference != null) {
        references.add(reference);
      }
    }
    return references;
  }

  /** A column's {@code references}, which may be absent. */
  static YamlSetting referenceSetting(YamlSetting columns, String column) {
    YamlSetting rules = Objects.requireNonNull(columns.entries().get(column));
    return new Mapping(rules, rules.isMap() ? rules.entries() : Map.of()).get("references");
  }

  private static Reference reference(String column, String text) {
    String[] parts = text.split("\\.", -1);
    checkArgument(
        parts.length == 2 && Names.isValid(parts[0]) && Names.isValid(parts[1]),
        "write a table and its column in lower case, like vendors.vendor_id");
    return new Reference(column, parts[0], parts[1]);
  }
}
