package io.sheetberg.contract;

import com.google.common.collect.ImmutableList;
import com.google.re2j.Pattern;
import io.sheetberg.values.ColumnType;
import io.sheetberg.values.Names;
import io.sheetberg.values.Period;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a contract says about one column.
 *
 * @param nameKey the name as {@link Names#key} spells it
 * @param type null if the table or the values decide
 * @param pattern must match the whole value
 * @param strip every match is removed before anything else
 * @param allowed the {@code enum}, as written; empty if any value will do
 * @param source null if a header, a split or an unpivot fills the column
 * @param format how text spells a date or timestamp, in {@link java.time.format.DateTimeFormatter}
 *     letters
 */
public record ColumnRule(
    String name,
    String nameKey,
    @Nullable ColumnType type,
    List<Glob> aliases,
    boolean required,
    @Nullable Pattern pattern,
    @Nullable Pattern strip,
    @Nullable Bound minimum,
    @Nullable Bound maximum,
    List<String> allowed,
    @Nullable ColumnSource source,
    @Nullable String format,
    boolean fillDown,
    boolean round,
    @Nullable String description,
    @Nullable Sensitivity sensitive) {

  /**
   * A minimum or maximum, itself allowed.
   *
   * @param value the number, a date's days from 1970 or a timestamp's milliseconds from 1970
   * @param text as written, for messages
   */
  public record Bound(BigDecimal value, String text) {}

  public ColumnRule {
    aliases = ImmutableList.copyOf(aliases);
    allowed = ImmutableList.copyOf(allowed);
  }

  /** A column with a name and no rules. */
  public static ColumnRule named(String name) {
    return new ColumnRule(
        name,
        Names.key(name),
        null,
        List.of(),
        false,
        null,
        null,
        null,
        null,
        List.of(),
        null,
        null,
        false,
        false,
        null,
        null);
  }

  ColumnRule withSource(@Nullable ColumnSource from) {
    return new ColumnRule(
        name,
        nameKey,
        type,
        aliases,
        required,
        pattern,
        strip,
        minimum,
        maximum,
        allowed,
        from,
        format,
        fillDown,
        round,
        description,
        sensitive);
  }

  /** Whether a header is the name or an alias, whatever its case, spacing and punctuation. */
  public boolean matches(String header, @Nullable Period period) {
    return matchesExactly(header, Names.key(header), Names.column(header), period)
        || hasAlias(header, period);
  }

  boolean hasAlias(String header, @Nullable Period period) {
    return aliases.stream().anyMatch(alias -> alias.matchesHeader(header, period));
  }

  /** Takes the header's key and derived name too, which a wide contract works out once. */
  boolean matchesExactly(String header, String key, String derived, @Nullable Period period) {
    return key.equals(nameKey)
        || derived.equals(name)
        || aliases.stream()
            .anyMatch(alias -> alias.isPlain() && alias.matchesHeader(header, period));
  }
}
