package io.sheetberg.conform.context;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.sheetberg.contract.Contract;
import io.sheetberg.values.Period;
import io.sheetberg.values.SourceName;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether the names in a folder are fiscal years such as {@code 2018-19}. If so, {@code
 * 2011-12} in that folder is a fiscal year too, and not December 2011.
 */
public final class YearSpans {
  /** Enough to tell, however large the folder. */
  private static final int NAMES_KEPT = 200;

  private final Map<String, Set<String>> names = new HashMap<>();
  private final Map<String, Boolean> answers = new HashMap<>();

  /**
   * What a name such as {@code 2011-12} is, or null if the file's sheets decide.
   *
   * @param areBeside as {@link #areBeside} said of the file
   */
  public static Period.@Nullable Kind shortSpan(boolean areBeside, @Nullable Contract contract) {
    if (contract != null && contract.period() != null) {
      return contract.period();
    }
    return areBeside ? Period.Kind.FISCAL_YEAR : null;
  }

  public void add(String path) {
    // The period may be in the name of the file or of its folder, so a folder's names count too.
    String group = group(path);
    Set<String> beside = names.computeIfAbsent(group, unused -> new LinkedHashSet<>());
    if (beside.size() < NAMES_KEPT && beside.add(path)) {
      answers.remove(group);
    }
  }

  public boolean areBeside(String path) {
    return answers.computeIfAbsent(
        group(path),
        group -> {
          List<String> parts =
              names.getOrDefault(group, Set.of()).stream()
                  .flatMap(Splitter.on('/')::splitToStream)
                  .distinct()
                  .toList();
          return SourceName.shortSpanAmong(parts) == Period.Kind.FISCAL_YEAR;
        });
  }

  /** The folder without its digits, so that {@code 2011-12/} and {@code 2012-13/} are together. */
  static String group(String path) {
    return CharMatcher.inRange('0', '9').removeFrom(path.substring(0, path.lastIndexOf('/') + 1));
  }
}
