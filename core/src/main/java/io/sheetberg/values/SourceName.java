package io.sheetberg.values;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a file's path and its sheets' names say: table, period and revision. Immutable. */
public final class SourceName {
  private static final Pattern EXTENSION =
      Pattern.compile(
          "(?i)(?:\\.(?:xl[st][xmb]?|f?ods|[ct]sv|psv|tab|txt|dat|xml|html?|(?:nd)?jsonl?|parquet"
              + "|gz))+$");
  private static final Pattern CONTAINER = Pattern.compile("(?i)\\.(?:zip|eml|msg)$");

  /** What SES and mail servers call a message. Any date in it is there by chance. */
  private static final Pattern RANDOM_NAME =
      Pattern.compile("(?:[a-z0-9]{32,}|\\p{XDigit}{8}(?:-\\p{XDigit}{4,12}){4})\\.\\w+");

  private static final Pattern YEAR_AND_NUMBER = Pattern.compile("\\d{4}[-_. ]?\\d\\d");

  private static final Memo<SourceName> OF_PATHS =
      new Memo<>(path -> new SourceName(path, List.of()));

  private final String path;
  private final List<String> sheets;
  // Of each folder and of the stem.
  private final List<RevisionMarks> marks;
  // Sorting and grouping many files needs only the marks, which are much cheaper to find.
  private final Supplier<NameParts> parts;
  private final Supplier<NameParts> qualifiedParts;

  private SourceName(String relativePath, Collection<String> sheetNames) {
    List<String> segments =
        Splitter.on('/')
            .omitEmptyStrings()
            .splitToList(EXTENSION.matcher(relativePath).replaceFirst(""));
    Set<Integer> containers = new HashSet<>();
    marks = new ArrayList<>();
    for (String segment : segments) {
      Matcher container = CONTAINER.matcher(segment);
      boolean isContainer = marks.size() < segments.size() - 1 && container.find();
      if (isContainer) {
        containers.add(marks.size());
      }
      marks.add(RevisionMarks.of(isContainer ? container.replaceFirst("") : segment));
    }
    List<String> names = new ArrayList<>(marks.stream().map(RevisionMarks::rest).toList());
    containers.stream()
        .filter(at -> RANDOM_NAME.matcher(segments.get(at)).matches())
        .forEach(at -> names.set(at, ""));
    path = relativePath;
    sheets = List.copyOf(sheetNames);
    parts =
        Suppliers.memoize(
            () -> new NameParts(names, containers, sheets, NameParts.Qualifiers.DROPPED));
    qualifiedParts =
        Suppliers.memoize(
            () -> new NameParts(names, containers, sheets, NameParts.Qualifiers.KEPT));
  }

  /** A path relative to the landing area, with {@code /} between its names. */
  public static SourceName of(String path) {
    return OF_PATHS.apply(path);
  }

  /** A path with the names of the file's sheets, which help to read each other. */
  public static SourceName of(String path, Collection<String> sheets) {
    return new SourceName(path, sheets);
  }

  /**
   * {@code FISCAL_YEAR} if these names of files or sheets show that {@code 2011-12} among them is a
   * span, {@code MONTH} if they show that it is a month, else null.
   */
  public static Period.@Nullable Kind shortSpanAmong(Collection<String> names) {
    return PeriodName.shortSpanAmong(
        names.stream()
            .filter(YEAR_AND_NUMBER.asPredicate())
            .map(name -> PeriodName.of(name.substring(name.lastIndexOf('/') + 1)))
            .toList());
  }

  /**
   * The {@code source_period} of a sheet; the sheet's name is empty for a format without sheets.
   *
   * @param shortSpan {@code MONTH} or {@code FISCAL_YEAR}, for a name such as {@code 2011-12}; if
   *     null, the names of the sheets decide
   * @param locale settles {@code 03-04-2025}
   */
  public @Nullable Period period(
      String sheet, Period.@Nullable Kind shortSpan, @Nullable Locale locale) {
    return parts.get().period(sheet, shortSpan, locale == null ? null : DayOrder.of(locale));
  }

  /** The table of a sheet that no contract claims. */
  public String table(String sheet) {
    return parts.get().table(sheet);
  }

  /** As {@link #table}, but with words such as {@code YTD} that only qualify a period. */
  public String qualifiedTable(String sheet) {
    return (parts.get().hasQualifiers(sheet) ? qualifiedParts : parts).get().table(sheet);
  }

  /** Whether the sheet and another have default names, such as {@code Sheet1}. */
  public boolean isOneOfUnnamedSheets(String sheet) {
    return parts.get().isOneOfUnnamedSheets(sheet);
  }

  /** What the revisions of a file share: the folders and the stem without marks, in any case. */
  public String family() {
    return marks.stream().map(name -> Names.words(name.rest())).collect(Collectors.joining("/"));
  }

  /** The same sheets under another path. */
  public SourceName at(String otherPath) {
    return otherPath.equals(path) ? this : new SourceName(otherPath, sheets);
  }

  /** Whether the stem or a folder has a mark such as {@code v2}, {@code final} or {@code (1)}. */
  public boolean hasRevisionMark() {
    return marks.stream().anyMatch(RevisionMarks::marked);
  }

  /** Higher for a later revision in a family: 0 without a mark, and below 0 for a draft. */
  public long revisionRank() {
    return marks.stream().mapToLong(RevisionMarks::rank).sum();
  }
}
