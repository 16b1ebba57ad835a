package io.sheetberg.container;

import io.sheetberg.conform.context.Delivery;
import io.sheetberg.conform.context.YearSpans;
import io.sheetberg.conform.result.Event;
import io.sheetberg.values.LoadOrder;
import io.sheetberg.workbook.FaultClassifier;
import io.sheetberg.workbook.UnreadableFileException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A zip or an e-mail, unpacked into temporary files, with the containers inside it unpacked too.
 */
public final class Container implements AutoCloseable {
  private final Delivery whole;
  private final Unpacker unpacked;
  private final YearSpans spans = new YearSpans();

  private Container(Delivery whole, Unpacker unpacked) {
    this.whole = whole;
    this.unpacked = unpacked;
    unpacked.members().forEach(member -> spans.add(member.path()));
  }

  /**
   * Null if the file is no container.
   *
   * @throws UnreadableFileException if the container as a whole is damaged or over a limit
   */
  public static @Nullable Container open(Delivery file) {
    try {
      ContainerFormat format = ContainerFormat.of(file.sourceFile(), file.bytes());
      return format == null ? null : new Container(file, Unpacker.unpack(file, format));
    } catch (IOException e) {
      throw FaultClassifier.blame(e);
    }
  }

  /**
   * Hands over a file, or else each of its members. If that throws {@link UnreadableFileException},
   * {@code unreadable} takes the path and the reason, and the other members go on.
   */
  public static void forEachFile(
      Delivery file, Consumer<Delivery> reader, BiConsumer<String, String> unreadable) {
    try (Container container = open(file)) {
      if (container == null) {
        reader.accept(file);
        return;
      }
      for (ContainerMember member : container.members()) {
        try {
          reader.accept(container.delivery(member));
        } catch (UnreadableFileException e) {
          unreadable.accept(member.path(), String.valueOf(e.getMessage()));
        }
      }
    } catch (UnreadableFileException e) {
      unreadable.accept(file.sourceFile(), String.valueOf(e.getMessage()));
    }
  }

  /** In the order in which the job takes the files of a folder: each before its revisions. */
  public List<ContainerMember> members() {
    return LoadOrder.of(unpacked.members(), ContainerMember::path);
  }

  /** Throws as {@link ContainerMember#copy} does. */
  public Delivery delivery(ContainerMember member) {
    boolean spanNames = whole.spanNames() || spans.areBeside(member.path());
    return new Delivery(member.copy().path(), member.path(), spanNames);
  }

  /** The record of what was passed over. */
  public List<Event> events() {
    List<Event> events = new ArrayList<>();
    for (String path : unpacked.passedOver()) {
      events.add(
          new Event("member_passed_over", null, null, path + " is no table, and is passed over."));
    }
    if (unpacked.members().isEmpty()) {
      events.add(
          new Event(
              "no_table",
              null,
              null,
              "There is no spreadsheet in it, so it gives no rows. Send it again with the file."));
    }
    return events;
  }

  @Override
  public void close() {
    unpacked.close();
  }
}
