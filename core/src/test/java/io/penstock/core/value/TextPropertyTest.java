package io.penstock.core.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.penstock.core.error.PenstockException;
import io.penstock.core.type.DataType;
import io.penstock.core.type.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class TextPropertyTest {
  private static final int[] ALPHABET = "aaAAbz_  \téÉÿµıß€ж\uff5a😀𐐨𐐀".codePoints().toArray();

  private final long seed = Long.getLong("seed", System.nanoTime());
  private final Random random = new Random(seed);

  @Test
  void comparisonIgnoresTrailingBlanksAndUsuallyCase() {
    assertThat(TextComparison.compare("café  ", "CAFÉ", false)).isZero();
    assertThat(TextComparison.compare("a ", "A", true)).isPositive();
    assertThat(TextComparison.compare(" a", "a", false)).isNegative();
    assertThat(TextComparison.compare("a", "_", false)).isNegative();
  }

  @Test
  void stringsBytesAndKeysCompareAlike() {
    for (int round = 0; round < 20_000; round++) {
      String a = anyText(3);
      String b = anyText(3);
      boolean caseSpecific = random.nextBoolean();
      byte[] left = ("x" + a + "x").getBytes(UTF_8);
      byte[] right = b.getBytes(UTF_8);
      int byKey =
          Arrays.compareUnsigned(
              TextComparison.key(a, caseSpecific).getBytes(UTF_8),
              TextComparison.key(b, caseSpecific).getBytes(UTF_8));
      int byString = TextComparison.compare(a, b, caseSpecific);
      int byBytes =
          TextComparison.compare(left, 1, left.length - 1, right, 0, right.length, caseSpecific);

      assertThat(List.of(Integer.signum(byString), Integer.signum(byBytes)))
          .as("'%s' and '%s', seed %d", a, b, seed)
          .containsOnly(Integer.signum(byKey));
    }
  }

  @Test
  void stringsAndBytesFitAlike() {
    for (int round = 0; round < 20_000; round++) {
      DataType latin = DataType.of(Kind.VARCHAR, 1 + random.nextInt(30));
      TextFit fit = TextFit.of(random.nextBoolean() ? latin : latin.inUnicode());
      String text = "x".repeat(random.nextInt(20)) + anyText(3) + "y".repeat(random.nextInt(20));
      byte[] utf8 = ("ж" + text + "ж").getBytes(UTF_8);

      assertThat(outcome(() -> new String(utf8, 2, fit.end(utf8, 2, utf8.length - 2) - 2, UTF_8)))
          .as("seed %d", seed)
          .isEqualTo(outcome(() -> fit.apply(text)));
    }
  }

  private static String outcome(Supplier<String> fitting) {
    try {
      return fitting.get();
    } catch (PenstockException refused) {
      return refused.getMessage();
    }
  }

  private String anyText(int maxLength) {
    int[] text =
        random
            .ints(random.nextInt(maxLength + 1), 0, ALPHABET.length)
            .map(index -> ALPHABET[index])
            .toArray();
    return new String(text, 0, text.length);
  }
}
