package io.sheetberg.ledger;

import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * A version of a file that was accepted: its rows are in the tables, or would be but for a newer
 * file.
 *
 * @param rules what {@link #rulesFor} gave when it was read
 */
public record AcceptedVersion(
    FileVersion receipt,
    String rules,
    boolean repaired,
    long skipped,
    long comments,
    List<TableContribution> feeds) {
  /** Names the part of a configuration that bears on a path. */
  public static String rulesFor(String path, Config config) {
    return config.contractsFor(path).stream()
        .map(Contract::fingerprint)
        .collect(Collectors.joining(" ", "", Objects.toString(config.locale(), "")));
  }

  public String sha256() {
    return Objects.requireNonNull(receipt.sha256());
  }

  public Optional<TableContribution> feed(String table) {
    return feeds.stream().filter(feed -> feed.table().equals(table)).findFirst();
  }

  public boolean isShown() {
    return feeds.isEmpty() || feeds.stream().anyMatch(TableContribution::isShown);
  }

  public AcceptedVersion withFeeds(List<TableContribution> changed) {
    return new AcceptedVersion(receipt, rules, repaired, skipped, comments, changed);
  }

  public AcceptedVersion mapFeeds(UnaryOperator<TableContribution> change) {
    return withFeeds(feeds.stream().map(change).toList());
  }

  /** This version with its sketches cut to the size that the ledger keeps. */
  public AcceptedVersion stored() {
    return mapFeeds(TableContribution::stored);
  }
}
