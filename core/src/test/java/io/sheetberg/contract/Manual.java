package io.sheetberg.contract;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A page under docs/, or a part of one, whose examples a test runs. */
public record Manual(String text) {
  public static Manual page(String name) {
    try {
      return new Manual(Files.readString(Path.of("../docs", name)).replace("\r\n", "\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The pages that describe {@code sheetberg.yaml}, as one. */
  public static Manual contractReference() {
    return new Manual(
        Stream.of(
                "configuration",
                "contracts",
                "checks",
                "context",
                "reshaping",
                "modes",
                "late-files",
                "personal-data")
            .map(name -> page(name + ".md").text())
            .collect(Collectors.joining("\n")));
  }

  /** The parts that each start at a heading. */
  public List<Manual> sections() {
    return Splitter.onPattern("\n(?:#{2,}|(?<=\n\n)#) ")
        .splitToStream(text)
        .map(Manual::new)
        .toList();
  }

  public String title() {
    return text.substring(0, text.indexOf('\n'));
  }

  /** The fenced blocks in one language. */
  public List<String> blocks(String language) {
    return matches("(?s)```" + language + "\n(.*?)```");
  }

  /** The first group of each match. */
  public List<String> matches(String regex) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }

  /** The header of the first table that starts with this heading. */
  public List<String> header(String firstHeading) {
    return cells(matches("(\\| " + firstHeading + " \\|.*)").get(0));
  }

  /** The rows of all tables that start with this heading, without backticks. */
  public List<List<String>> table(String firstHeading) {
    return matches("\\| " + firstHeading + " \\|.*\n.*\n((?:\\|.*\n)+)").stream()
        .flatMap(String::lines)
        .map(Manual::cells)
        .toList();
  }

  private static List<String> cells(String line) {
    return Splitter.on('|')
        .trimResults()
        .splitToList(line.substring(1, line.length() - 1).replace("`", ""));
  }
}
