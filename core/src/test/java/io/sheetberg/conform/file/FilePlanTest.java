package io.sheetberg.conform.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

/** Executing a plan gives the rows that were written while it was made, and takes none back. */
class FilePlanTest {
  private static final List<String> AMOUNTS =
      List.of("%d", "%d.5", "1.%d00", "%d,25", "n/a", "x%d");

  @Test
  void executingAPlanRepeatsTheLoad() {
    int revised = 0;
    Random random = new Random(12);
    for (int trial = 0; trial < 20; trial++) {
      String yaml = random.nextBoolean() ? "" : "columns: {name: string, amount: {aliases: [Sum]}}";
      byte[] book = book(random);
      Load planned = (yaml.isEmpty() ? Load.plain() : Load.contract(yaml)).file("a.xlsx", book);
      Load executed =
          (yaml.isEmpty() ? Load.plain() : Load.contract(yaml)).byPlan().file("a.xlsx", book);

      assertThat(executed.tables.size() + executed.invalid.size()).isPositive();
      assertThat(executed.tables).as("trial " + trial).isEqualTo(planned.tables);
      assertThat(executed.errors()).isEqualTo(planned.errors());
      assertThat(executed.skipped).isEqualTo(planned.skipped);
      assertThat(executed.opened.get()).isEqualTo(executed.result().sheets().size());
      revised += planned.opened.get() > executed.opened.get() ? 1 : 0;
    }
    assertThat(revised).as("files whose first guess was wrong").isPositive();
  }

  @Test
  void aLargeSheetWhoseLayoutRestartsIsExecutedInOnePass() {
    StringBuilder csv = new StringBuilder("name,a,b,c,\n");
    for (int row = 0; row < 40_000; row++) {
      csv.append("item " + row + ",1,2,3" + (row > 39_000 ? ",late\n" : ",\n"));
    }
    Load planned = Load.plain().csv(csv.toString());
    Load executed = Load.plain().byPlan().csv(csv.toString());

    assertThat(planned.opened.get()).isGreaterThan(1);
    assertThat(executed.opened).hasValue(1);
    assertThat(executed.tables).isEqualTo(planned.tables);
  }

  /** Sheets whose amounts change their spelling at a random row. */
  private static byte[] book(Random random) {
    Book book = new Book("Jan");
    for (String sheet : List.of("Jan", "Feb", "Mar").subList(0, random.nextInt(1, 4))) {
      if (!sheet.equals("Jan")) {
        book.sheet(sheet);
      }
      book.row("Name", "Amount", "Sum");
      String early = AMOUNTS.get(random.nextInt(4));
      String late = AMOUNTS.get(random.nextInt(AMOUNTS.size()));
      int rows = random.nextInt(10) == 0 ? 10_000 : 12;
      for (int row = 0; row < rows; row++) {
        String amount = (row < rows * 9 / 10 ? early : late).formatted(random.nextInt(1, 10));
        book.row("item " + row, amount, random.nextInt(20) == 0 ? "7" : amount);
      }
    }
    return book.bytes();
  }

  @Test
  void aLargeSheetIsExecutedOnTheCallingThread() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    String csv = "name,amount,fee\n" + "Ann,12.5,1.25\n".repeat(100_000);

    Load load = Load.plain().byPlan().onRecords(() -> threads.add(Thread.currentThread())).csv(csv);

    assertThat(load.rows()).hasSize(100_000);
    assertThat(threads).containsExactly(Thread.currentThread());
  }
}
