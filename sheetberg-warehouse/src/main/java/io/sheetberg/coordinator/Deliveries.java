package io.sheetberg.coordinator;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.sheetberg.lake.journal.UndoneCommit;
import io.sheetberg.ledger.entry.FileVersion;
import io.sheetberg.load.Bundle;
import io.sheetberg.load.ContainerLoader;
import io.sheetberg.load.StagedVersion;
import io.sheetberg.support.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The archived files that a generation was to decide. They are noted in its intent, so that they
 * load after it is undone, whatever the landing area holds by then.
 */
record Deliveries(@JsonProperty("files") List<Delivered> files) {
  /** A file, with its {@link StagedVersion#basedOn}. */
  record Delivered(@JsonProperty("file") FileVersion file, @JsonProperty("basedOn") long basedOn) {}

  static Deliveries of(List<Bundle> bundles) {
    return new Deliveries(
        bundles.stream()
            .flatMap(bundle -> bundle.readings().stream())
            .filter(staged -> staged.version() != null && !isMember(staged))
            .map(staged -> new Delivered(staged.file(), staged.basedOn()))
            .toList());
  }

  /** Those of a generation that was undone; none if it was not. */
  static Deliveries of(Optional<UndoneCommit> undone) {
    return undone
        .map(UndoneCommit::deliveries)
        .map(json -> Json.read(json, Deliveries.class))
        .orElse(new Deliveries(List.of()));
  }

  String json() {
    return Json.text(this);
  }

  /** Reads from the archive those that are not among some bundles already. */
  List<Bundle> readUnlessIn(
      List<Bundle> bundles, Function<List<FileVersion>, List<Bundle>> reader) {
    if (files.isEmpty()) {
      return List.of();
    }
    Set<Delivered> present = Set.copyOf(of(bundles).files());
    Map<String, Delivered> missing = new LinkedHashMap<>();
    files.stream()
        .filter(delivered -> !present.contains(delivered))
        .forEach(delivered -> missing.putIfAbsent(delivered.file().path(), delivered));
    return reader.apply(missing.values().stream().map(Delivered::file).toList()).stream()
        .map(
            bundle ->
                new Bundle(
                    bundle.readings().stream()
                        .map(
                            s ->
                                isMember(s)
                                    ? s
                                    : s.withBasedOn(
                                        Objects.requireNonNull(missing.get(s.path())).basedOn()))
                        .toList(),
                    bundle.files(),
                    bundle.startedAt()))
        .toList();
  }

  /** A member is read again with its container. */
  private static boolean isMember(StagedVersion staged) {
    return staged.basedOn() == ContainerLoader.WITH_CONTAINER;
  }
}
