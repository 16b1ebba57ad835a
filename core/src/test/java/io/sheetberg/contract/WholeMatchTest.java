package io.sheetberg.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Pattern;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class WholeMatchTest {
  private final Random random = new Random(7);

  @Test
  void agreesWithRe2() {
    List<String> parts =
        List.of(
            "\\d",
            "\\d{2}",
            "\\w+",
            "[A-Z]",
            "[a-z0-9-]*",
            "A",
            "-?",
            "\\.",
            "1{1,2}",
            "1{0,}",
            "$",
            "^",
            ".");
    List<String> letters = List.of("1", "1", "A", "a", "-", ".", "\n", "é", "٣");
    for (int round = 0; round < 1000; round++) {
      Pattern pattern = Pattern.compile(jumble(parts));
      Predicate<String> whole = WholeMatch.of(pattern);
      for (int attempt = 0; attempt < 50; attempt++) {
        String text = jumble(letters);
        assertThat(whole.test(text)).as("%s on %s", pattern, text).isEqualTo(pattern.matches(text));
      }
    }
  }

  @Test
  void aPatternThatWouldBacktrackStillEnds() {
    assertThat(WholeMatch.of(Pattern.compile("a*a*a*a*a*a*a*a*b"))).rejects("a".repeat(30_000));
  }

  private String jumble(List<String> pieces) {
    return random
        .ints(random.nextInt(4), 0, pieces.size())
        .mapToObj(pieces::get)
        .collect(Collectors.joining());
  }
}
