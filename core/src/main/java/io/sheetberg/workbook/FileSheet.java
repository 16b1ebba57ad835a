package io.sheetberg.workbook;

import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A sheet whose readers may throw anything: it turns that into what {@link Sheet} promises. */
public record FileSheet(
    String name,
    Sheet.Kind kind,
    boolean isHidden,
    boolean hasSemicolons,
    RowSource rowSource,
    CommentSource notes)
    implements Sheet {
  public FileSheet(String name, Kind kind, boolean isHidden, RowSource rows, CommentSource notes) {
    this(name, kind, isHidden, false, rows, notes);
  }

  /** As {@link Sheet#read}. */
  public interface RowSource {
    List<CellRange> read(Consumer<Row> rows) throws IOException;
  }

  /** As {@link Sheet#comments}. */
  public interface CommentSource {
    void read(Consumer<Comment> comments) throws IOException;
  }

  /** A sheet of a format that has no comments and hides nothing. */
  public static Sheet plain(String name, Kind kind, RowSource rows) {
    return new FileSheet(name, kind, false, rows, comments -> {});
  }

  /** A tab without cells. */
  public static Sheet chart(String name, boolean isHidden) {
    return new FileSheet(name, Kind.CHART, isHidden, rows -> List.of(), comments -> {});
  }

  @Override
  public List<CellRange> read(Consumer<Row> rows) {
    return read(rowSource, rows);
  }

  /** Runs a reader, and throws only what {@link Sheet#read} may. */
  public static List<CellRange> read(RowSource rowSource, Consumer<Row> rows) {
    Receiver<Row> receiver = new Receiver<>(rows);
    try {
      return rowSource.read(new WideRowLimit(receiver));
    } catch (IOException | RuntimeException e) {
      throw receiver.blame(e);
    }
  }

  @Override
  public void comments(Consumer<Comment> comments) {
    Receiver<Comment> receiver = new Receiver<>(comments);
    try {
      notes.read(receiver);
    } catch (IOException | RuntimeException e) {
      throw receiver.blame(e);
    }
  }

  /** Remembers what the caller's consumer threw, which is never the file's fault. */
  private static final class Receiver<T> implements Consumer<T> {
    private final Consumer<T> consumer;
    private @Nullable RuntimeException thrown;

    Receiver(Consumer<T> consumer) {
      this.consumer = consumer;
    }

    @Override
    public void accept(T item) {
      try {
        consumer.accept(item);
      } catch (RuntimeException e) {
        thrown = e;
        throw e;
      }
    }

    RuntimeException blame(Exception caught) {
      return thrown != null ? thrown : FaultClassifier.blame(caught);
    }
  }
}
