package io.sheetberg.conform.sheet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowRelayTest {
  private static final int ROWS = 300_000;

  private final List<Integer> received = new ArrayList<>();
  private final Set<Thread> threads = new HashSet<>();

  @Test
  void everyRowComesOnceAndInOrderAsCoresComeAndGo() {
    Random random = new Random(1);

    int read = RowRelay.run(rows -> read(rows, ROWS), this::receive, () -> random.nextInt(3) > 0);

    assertThat(read).isEqualTo(ROWS);
    assertThat(received).isEqualTo(numbers(ROWS));
    assertThat(threads).hasSize(2);
  }

  @Test
  void aSmallSheetOrABusyProcessTakesNoThread() {
    RowRelay.run(rows -> read(rows, 1000), this::receive, () -> true);
    RowRelay.run(rows -> read(rows, ROWS), this::receive, () -> false);

    assertThat(threads).containsExactly(Thread.currentThread());
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 150_000, ROWS})
  void noRowFollowsOneThatFailed(int failing) {
    IllegalStateException failure = new IllegalStateException("The disk is full");
    Consumer<Row> consumer =
        row -> {
          receive(row);
          if (row.rowNumber() == failing) {
            throw failure;
          }
        };

    assertThatThrownBy(() -> RowRelay.run(rows -> read(rows, ROWS), consumer, () -> true))
        .isSameAs(failure);
    assertThat(received).isEqualTo(numbers(failing));
  }

  @Test
  void anInterruptEndsBothThreads() {
    Thread reader = Thread.currentThread();
    Consumer<Row> consumer =
        row -> {
          receive(row);
          if (row.rowNumber() == 150_000) {
            reader.interrupt();
            while (!Thread.currentThread().isInterrupted()) {
              Thread.onSpinWait();
            }
          }
          SharedWork.stopIfInterrupted();
        };

    assertThatThrownBy(() -> RowRelay.run(rows -> read(rows, ROWS), consumer, () -> true))
        .isInstanceOf(CancellationException.class)
        .hasMessageContaining("interrupted");
    assertThat(Thread.interrupted()).isTrue();
    assertThat(received).isEqualTo(numbers(150_000));
  }

  private void receive(Row row) {
    received.add(row.rowNumber());
    threads.add(Thread.currentThread());
  }

  private static int read(Consumer<Row> rows, int count) {
    RowBuilder row = new RowBuilder();
    for (int number = 1; number <= count; number++) {
      rows.accept(row.text(1, "a").build(number));
    }
    return count;
  }

  private static List<Integer> numbers(int last) {
    return IntStream.rangeClosed(1, last).boxed().toList();
  }
}
