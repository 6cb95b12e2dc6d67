package org.twinmetrics;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.twinmetrics.Checks.assertRefused;
import static org.twinmetrics.Checks.assertValue;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LabelsTest {
  @SuppressWarnings({"unchecked", "rawtypes"})
  private static Labels<Object> raw(Object... labels) {
    return Labels.of((List) Arrays.asList(labels));
  }

  @Test
  void wholeNumbersAreReadAlikeHoweverFarApart() {
    Random random = new Random(0);
    int[][] pools = {
      {0},
      {0, 1},
      {1, -1},
      {9, 2, 4},
      {-7, -3},
      {1000, 1002},
      {5, 1 << 30},
      {Integer.MAX_VALUE},
      {Integer.MIN_VALUE, 0, Integer.MAX_VALUE}
    };
    for (int[] pool : pools) {
      int[] values = random.ints(20, 0, pool.length).map(i -> pool[i]).toArray();
      Labels<Integer> labels = Labels.of(values);
      assertEquals(Arrays.stream(pool).sorted().boxed().toList(), labels.classes());
      assertArrayEquals(values, IntStream.range(0, labels.size()).map(labels::get).toArray());
      assertEquals(Labels.of(Arrays.stream(values).boxed().toList()), labels);
    }
  }

  @Test
  void aLabelThatFirstOccursInTheLastRowIsFound() {
    assertEquals(List.of(0, 1, 2), Labels.of(0, 2, 0, 2, 2, 1).classes());
    assertArrayEquals(new int[] {0, 1, 1, 0}, Labels.of(0, 2, 2, 0).codes());
  }

  @Test
  void codesInAnotherOrderMarkTheLabelsThatItLacks() {
    assertArrayEquals(new int[] {1, -1, 0, 1}, Labels.of(5, 6, 7, 5).codesIn(List.of(7, 5)));
  }

  @Test
  void textSortsByCodePoint() {
    List<String> sorted =
        List.of(
            "",
            "B",
            "a",
            "ab",
            "b",
            "\uFF5E",
            "\uD83D\uDE00",
            "\uD83D\uDE00a",
            "\uD83D\uDE00b",
            "\uD83D\uDE01");
    List<String> shuffled = new ArrayList<>(sorted);
    Collections.shuffle(shuffled, new Random(0));
    assertEquals(sorted, Labels.of(shuffled).classes());
  }

  @Test
  void otherLabelsSortNaturally() {
    assertEquals(List.of(false, true), Labels.of(List.of(true, false)).classes());
    assertEquals(
        List.of(DayOfWeek.MONDAY, DayOfWeek.FRIDAY),
        Labels.of(List.of(DayOfWeek.FRIDAY, DayOfWeek.MONDAY)).classes());
    assertEquals(
        List.of(1L << 60, (1L << 60) + 1), Labels.of(List.of((1L << 60) + 1, 1L << 60)).classes());
  }

  @Test
  void numbersOfEqualValueAreOneClass() {
    assertEquals(1, Labels.of(List.of(0.0, -0.0)).classes().size());
    Labels<Object> ones =
        raw(1, 1L, 1.0, 1f, (short) 1, (byte) 1, true, BigInteger.ONE, new BigDecimal("1.00"));
    assertEquals(List.of(1), ones.classes());
    assertEquals(1, raw(0x1p62, 1L << 62).classes().size());
  }

  @Test
  void refusesWhatCannotBeAClass() {
    assertRefused(() -> Labels.of(), "empty");
    assertRefused(() -> Labels.of(List.<String>of()), "empty");
    assertRefused(() -> raw("a", "a", null), "missing", "position 2");
    assertRefused(() -> raw(1.0, Double.NaN), "missing", "position 1");
    assertRefused(() -> raw(Float.NaN), "missing", "position 0");
    for (Object number : List.of(0.5, -0.5f, new BigDecimal("1.10"), Double.POSITIVE_INFINITY)) {
      assertRefused(() -> raw(1, number), "fractional", "position 1");
    }
    assertRefused(() -> raw(List.of(1, 0)), "column");
    assertRefused(() -> raw(1, new int[] {1, 0}), "column", "position 1");
    assertRefused(() -> raw(1, "1"), "text label \"1\"", "numeric label 1");
    assertRefused(() -> raw('1', 1.0), "text", "numeric");
    assertRefused(() -> raw(DayOfWeek.MONDAY, 1), "DayOfWeek label MONDAY");
  }

  @Test
  void thePositiveClassIsNeverGuessed() {
    assertEquals(1, PositiveClass.byDefault(List.of(-1, 1)));
    assertEquals(0, PositiveClass.byDefault(List.of(true)));
    assertEquals(-1, PositiveClass.byDefault(List.of(0.0)));
    assertEquals(-1, PositiveClass.named(List.of("ok"), "fraud"));
    assertRefused(() -> PositiveClass.byDefault(List.of(-1, 0)), "positive", "[-1, 0]");
    assertRefused(() -> PositiveClass.byDefault(List.of("1")), "positive");
    assertRefused(() -> PositiveClass.named(List.of(0, 2), 1), "positive", "[0, 2]");
    assertRefused(() -> PositiveClass.named(List.of(0, 1), null), "missing");
    assertRefused(() -> PositiveClass.named(List.of(0), "1"), "text", "numeric");
  }

  @Test
  void aRefusalListsTenLabelsAtMost() {
    List<Integer> many = IntStream.range(0, 25).boxed().toList();
    assertRefused(() -> PositiveClass.byDefault(many), "8, 9] and 15 more");
    Exception ten =
        assertThrows(
            IllegalArgumentException.class, () -> PositiveClass.byDefault(many.subList(0, 10)));
    assertTrue(ten.getMessage().endsWith("8, 9]"));
  }

  @Test
  void isAnImmutableValue() {
    int[] values = {0, 1, 1};
    Labels<Integer> labels = Labels.of(values);
    values[0] = 1;
    assertValue(labels, Labels.of(0, 1, 1), Labels.of(1, 0, 1), Labels.of(0, 2, 2));
    assertEquals("Labels[rows=3, classes=[0, 1]]", labels.toString());
    assertThrows(
        UnsupportedOperationException.class, Labels.of(List.of("a", "b")).classes()::clear);
  }
}
