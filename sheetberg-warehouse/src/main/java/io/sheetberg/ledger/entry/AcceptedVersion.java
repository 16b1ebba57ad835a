package io.sheetberg.ledger.entry;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.values.Period;
import io.sheetberg.values.SourceName;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A version of a file that was accepted: its rows are in the tables, or would be but for a newer
 * file.
 *
 * @param rules what {@link #rulesFor} gave when it was read
 * @param members how many files it holds, if it is a zip or an e-mail; each has its own entry
 */
public record AcceptedVersion(
    @JsonProperty("receipt") FileVersion file,
    @JsonProperty("rules") String rules,
    @JsonProperty("repaired") boolean repaired,
    @JsonProperty("skipped") long skipped,
    @JsonProperty("comments") long comments,
    @JsonProperty("feeds") List<TableContribution> contributions,
    @JsonProperty("cautions") List<StoredCaution> cautions,
    @JsonProperty("members") @Nullable Integer members) {
  public AcceptedVersion {
    // Release 0.1 stored none.
    cautions = Objects.requireNonNullElse(cautions, List.of());
  }

  /** The version of a file that is no container. */
  public AcceptedVersion(
      FileVersion file,
      String rules,
      boolean repaired,
      long skipped,
      long comments,
      List<TableContribution> contributions,
      List<StoredCaution> cautions) {
    this(file, rules, repaired, skipped, comments, contributions, cautions, null);
  }

  public static AcceptedVersion ofContainer(FileVersion file, int members) {
    return new AcceptedVersion(file, "", false, 0, 0, List.of(), List.of(), members);
  }

  /** Names the part of a configuration that bears on a path. */
  public static String rulesFor(String path, Config config) {
    return config.contractsFor(path).stream()
        .map(Contract::fingerprint)
        .collect(
            Collectors.joining(
                " ",
                "",
                Objects.toString(config.locale(), "") + Objects.toString(config.encoding(), "")));
  }

  public String sha256() {
    return Objects.requireNonNull(file.sha256());
  }

  public Optional<TableContribution> contribution(String table) {
    return contributions.stream()
        .filter(contribution -> contribution.table().equals(table))
        .findFirst();
  }

  public boolean isShown() {
    return contributions.isEmpty() || contributions.stream().anyMatch(TableContribution::isShown);
  }

  /** Whether it has rows in a table, or would have if it had any. */
  public boolean shows(String table) {
    return contribution(table).filter(TableContribution::isShown).isPresent();
  }

  /**
   * How new it is: the latest of its sheets' periods if the name has none, or only one around them.
   */
  public Optional<Period> period() {
    Optional<Period> named = file.periodOfName();
    return contributions.stream()
        .flatMap(contribution -> contribution.sheets().stream())
        .flatMap(sheet -> sheet.span().stream())
        .max(Comparator.naturalOrder())
        .filter(latest -> named.isEmpty() || named.get().encloses(latest))
        .or(() -> named);
  }

  /** A text that sorts as versions grow newer: by period, modification time and revision mark. */
  public String recency() {
    Optional<Period> period = period();
    return LongStream.of(
            period.map(known -> known.end().toEpochDay()).orElse(Long.MIN_VALUE),
            period.map(known -> -known.start().toEpochDay()).orElse(0L),
            file.modifiedAt(),
            SourceName.of(file.path()).revisionRank())
        .mapToObj(number -> HexFormat.of().toHexDigits(number ^ Long.MIN_VALUE))
        .collect(Collectors.joining());
  }

  public AcceptedVersion withFile(FileVersion changed) {
    return new AcceptedVersion(
        changed, rules, repaired, skipped, comments, contributions, cautions, members);
  }

  AcceptedVersion withContributions(List<TableContribution> changed) {
    return new AcceptedVersion(
        file, rules, repaired, skipped, comments, changed, cautions, members);
  }

  public AcceptedVersion mapContributions(UnaryOperator<TableContribution> change) {
    return withContributions(contributions.stream().map(change).toList());
  }

  /** This version with its sketches cut to the size that the ledger keeps. */
  public AcceptedVersion stored() {
    return mapContributions(TableContribution::stored);
  }
}
