package io.sheetberg.conform.sheet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RelayTest {
  private static final int ROWS = 50_000;
  private static final int HALF_WAY = ROWS / 2;
  private static final int CELLS = 20;

  private final List<Integer> received = new ArrayList<>();
  private final Set<Thread> threads = new HashSet<>();

  @Test
  void everyRowComesOnceAndInOrderAsCoresComeAndGo() {
    Random random = new Random(1);

    relay(ROWS, this::receive, () -> random.nextInt(3) > 0);

    assertThat(received).isEqualTo(numbers(ROWS));
    assertThat(threads).hasSize(2);
  }

  @Test
  void aSmallSheetOrABusyProcessTakesNoThread() {
    relay(1000, this::receive, () -> true);
    relay(ROWS, this::receive, () -> false);

    assertThat(threads).containsExactly(Thread.currentThread());
  }

  @ParameterizedTest
  @ValueSource(ints = {10, HALF_WAY, ROWS})
  void noRowFollowsOneThatFailed(int failing) {
    IllegalStateException failure = new IllegalStateException("The disk is full");
    Consumer<Integer> consumer =
        row -> {
          receive(row);
          if (row == failing) {
            throw failure;
          }
        };

    assertThatThrownBy(() -> relay(ROWS, consumer, () -> true)).isSameAs(failure);
    assertThat(received).isEqualTo(numbers(failing));
  }

  @Test
  void anInterruptEndsBothThreads() {
    Thread reader = Thread.currentThread();
    Consumer<Integer> consumer =
        row -> {
          receive(row);
          if (row == HALF_WAY) {
            reader.interrupt();
            while (!Thread.currentThread().isInterrupted()) {
              Thread.onSpinWait();
            }
          }
          SharedWork.stopIfInterrupted();
        };

    assertThatThrownBy(() -> relay(ROWS, consumer, () -> true))
        .isInstanceOf(CancellationException.class)
        .hasMessageContaining("interrupted");
    assertThat(Thread.interrupted()).isTrue();
    assertThat(received).isEqualTo(numbers(HALF_WAY));
  }

  private void receive(int row) {
    received.add(row);
    threads.add(Thread.currentThread());
  }

  private static void relay(int rows, Consumer<Integer> consumer, BooleanSupplier hasIdleCore) {
    try (Relay<Integer> relay = new Relay<>(consumer, hasIdleCore)) {
      numbers(rows).forEach(row -> relay.add(row, CELLS, 0));
      relay.finish();
    }
  }

  private static List<Integer> numbers(int last) {
    return IntStream.rangeClosed(1, last).boxed().toList();
  }
}
