package io.sheetberg.conform.file;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CharMatcher;
import io.sheetberg.workbook.CellText;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** One table, written in many ways, gives the same rows or a message that names the cause. */
class DialectPropertyTest {
  private static final List<List<String>> NAMES =
      List.of(
          List.of(
              "Lön", "Müller, Söhne", "Shelf 24\", oak", "a;b|c", "two\nlines", "O'Neil", "Tea"),
          List.of("Łódź", "Żywiec, Bielsko", "Tea"),
          List.of("Бумага", "Папка; синяя", "Tea"));
  private static final List<String> CODE_PAGES =
      List.of("windows-1252", "windows-1250", "windows-1251");
  private static final List<String> LANGUAGES = List.of("de", "pl", "ru");
  private static final List<String> DATES =
      List.of(
          "yyyy-MM-dd",
          "dd/MM/yyyy",
          "MM/dd/yyyy",
          "dd.MM.yy",
          "d MMM yyyy",
          "d MMMM yyyy",
          "EEE, d MMM yyyy",
          "yyyy年M月d日");
  private static final List<Locale> LOCALES = List.of(Locale.US, Locale.GERMANY, Locale.FRANCE);

  private final Random random = new Random(14);

  @Test
  void everyWayOfWritingATableGivesItsRowsOrSaysWhyNot() {
    int loaded = 0;
    for (int attempt = 0; attempt < 500; attempt++) {
      int language = random.nextInt(NAMES.size());
      Charset charset =
          Charset.forName(
              any(List.of("UTF-8", "UTF-16", "UTF-16LE", "UTF-32LE", CODE_PAGES.get(language))));
      List<String> expected = new ArrayList<>();
      String text = write(table(language, charset, expected));
      text =
          charset.name().matches("UTF-(8|16LE|32LE)") && hasMark(charset) ? '\ufeff' + text : text;
      Load load = Load.plain().file("data.csv", text.getBytes(charset));

      if (load.result().held() == null) {
        assertThat(load.rows()).as(text).isEqualTo(expected);
        loaded++;
      } else {
        assertThat(load.result().held()).as(text).contains("`encoding`");
        assertThat(charset.name()).isIn(CODE_PAGES.subList(1, 3));
      }
    }
    assertThat(loaded).isGreaterThan(400);
  }

  private boolean hasMark(Charset unicode) {
    return !unicode.name().equals("UTF-8") || random.nextBoolean();
  }

  private List<List<String>> table(int language, Charset charset, List<String> expected) {
    List<String> names = NAMES.get(language);
    List<String> patterns = DATES.stream().filter(charset.newEncoder()::canEncode).toList();
    String pattern = any(patterns);
    Locale months =
        pattern.contains("MMMM") ? Locale.forLanguageTag(LANGUAGES.get(language)) : Locale.US;
    DateTimeFormatter dates = DateTimeFormatter.ofPattern(pattern, months);
    Locale locale = any(LOCALES);
    int spelling = random.nextInt(7);
    List<List<String>> table = new ArrayList<>(List.of(List.of("Date", "Name", "Amount")));
    for (int row = 0; row < 8; row++) {
      LocalDate day = LocalDate.of(2025, 3, 7).plusDays(3L * row);
      long cents = (row % 3 == 1 ? -1 : 1) * (1 + random.nextLong(500_000));
      String name = row < names.size() ? names.get(row) : any(names);
      table.add(List.of(dates.format(day), name, amount(cents, locale, spelling)));
      expected.add(day + "|" + name + "|" + CellText.number((double) cents / 100));
    }
    return table;
  }

  private static String amount(long cents, Locale locale, int spelling) {
    String digits =
        String.format(locale, "%,.2f", (double) Math.abs(cents) / 100).replace('\u202f', '\u00a0');
    return switch (spelling) {
      case 0 -> (cents < 0 ? "-" : "") + digits;
      case 1 -> cents < 0 ? "(" + digits + ")" : digits;
      case 2 -> digits + (cents < 0 ? " CR" : " DR");
      case 3 -> (cents < 0 ? "-" : "") + digits + " TL";
      case 4 -> digits + (cents < 0 ? "-" : "+");
      case 5 -> "A$ " + digits + (cents < 0 ? " (Cr)" : "");
      default -> "€" + digits + (cents < 0 ? "-" : "");
    };
  }

  private String write(List<List<String>> table) {
    String separator = any(List.of(",", ";", "\t", "|", "~", "^"));
    String escape = any(List.of("\"\"", "\\\""));
    String padding = separator.equals(",") && random.nextInt(4) == 0 ? " " : "";
    boolean quotesAll = random.nextBoolean();
    String end = any(List.of("", "", separator)) + any(List.of("\n", "\r\n"));
    StringBuilder text =
        new StringBuilder(any(List.of("", "", "Orders\n\n", "Orders, all sites\n")));
    for (List<String> row : table) {
      text.append(
          row.stream()
              .map(
                  field ->
                      quotesAll || CharMatcher.anyOf(separator + "\"\n").matchesAnyOf(field)
                          ? '"' + field.replace("\"", escape) + '"'
                          : field)
              .collect(Collectors.joining(separator + padding, "", end)));
    }
    boolean isResaved =
        separator.equals(",")
            && padding.isEmpty()
            && escape.equals("\"\"")
            && !text.toString().matches("(?s)Orders.*|.*two\nlines.*")
            && random.nextBoolean();
    return isResaved ? resaved(text.toString()) : text.toString();
  }

  /** As Excel saves a file whose lines it took for one cell each. */
  private String resaved(String text) {
    String end = any(List.of("\n", ";;\n"));
    return text.lines()
        .map(line -> '"' + line.replace("\"", "\"\"") + '"' + end)
        .collect(Collectors.joining());
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
