package io.sheetberg.ledger;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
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
    // Release 0.1.0 stored none.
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
        .collect(Collectors.joining(" ", "", Objects.toString(config.locale(), "")));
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

  public AcceptedVersion withContributions(List<TableContribution> changed) {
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
