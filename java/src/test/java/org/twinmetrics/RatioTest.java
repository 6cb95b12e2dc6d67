package org.twinmetrics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.twinmetrics.Checks.assertNearest;
import static org.twinmetrics.Checks.assertRefused;
import static org.twinmetrics.Checks.fraction;

import java.math.BigInteger;
import java.util.Random;
import org.apache.commons.math3.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class RatioTest {
  private static final BigInteger ONE = BigInteger.ONE;

  private static double scaled(long whole, int exponent) {
    return Dyadic.ratio(BigInteger.valueOf(whole), exponent).doubleValue();
  }

  @Test
  void roundsRatiosOfAnySizeToTheNearestDouble() {
    Random random = new Random(0);
    int[] sizes = {1, 30, 52, 53, 54, 55, 64, 130, 1000};
    for (int i = 0; i < 600; i++) {
      BigInteger top = new BigInteger(sizes[random.nextInt(sizes.length)], random).add(ONE);
      BigInteger bottom = new BigInteger(sizes[random.nextInt(sizes.length)], random).add(ONE);
      Ratio ratio = new Ratio(i % 2 == 0 ? top : top.negate(), bottom);
      assertNearest(ratio.toFraction(), ratio.doubleValue());
    }
  }

  @Test
  void aTieGoesToTheEvenNeighbourAndAnythingMoreGoesUp() {
    for (long base : new long[] {1L << 53, 1L << 54}) {
      long half = base >> 53;
      for (long by : new long[] {1, 3, 4, 7}) {
        assertEquals(base, Ratio.of(by * (base + half), by).doubleValue());
        assertEquals(base + 4 * half, Ratio.of(by * (base + 3 * half), by).doubleValue());
        assertEquals(base + 2 * half, Ratio.of(by * (base + half) + 1, by).doubleValue());
        assertEquals(base + 2 * half, Ratio.of(by * (base + 3 * half) - 1, by).doubleValue());
      }
    }
    assertEquals(0x1p54, Ratio.of(3 * ((1L << 54) - 1), 3).doubleValue());
  }

  @Test
  void subnormalsAreRoundedOnce() {
    assertEquals(Double.MIN_VALUE, scaled(1, -1074));
    assertEquals(0.0, scaled(1, -1075));
    assertEquals(-0.0, scaled(-1, -1075));
    assertEquals(0.0, scaled(0, -2000));
    assertEquals(0.0, scaled(1, -5000));
    assertEquals(2 * Double.MIN_VALUE, scaled(3, -1075));
    // Rounding to 53 bits first would make this a tie, which goes down.
    assertEquals(Double.MIN_VALUE, scaled((1L << 60) + 1, -1135));
    assertEquals(Double.MIN_NORMAL, scaled((1L << 53) - 1, -1075));
  }

  @Test
  void overflowsOnlyFromHalfwayPastTheLargestDouble() {
    assertEquals(Double.MAX_VALUE, scaled((1L << 55) - 3, 969));
    assertEquals(Double.POSITIVE_INFINITY, scaled((1L << 54) - 1, 970));
    assertEquals(0x1p1000, new Ratio(ONE.shiftLeft(1100), ONE.shiftLeft(100)).doubleValue());
  }

  @Test
  void aShareOfLargeCountsIsRoundedOnce() {
    assertEquals(0.75, Counts.divide(3, 4));
    assertEquals(Double.NaN, Counts.divide(0, 0));
    assertEquals(Math.nextDown(1.0), Counts.divide(1L << 53, (1L << 53) + 1));
    // The part is halfway between two doubles, and rounding it first would cost an ulp.
    assertNearest(
        new BigFraction((1L << 53) + 1, 3L << 53), Counts.divide((1L << 53) + 1, 3L << 53));
  }

  @Test
  void onlyTheUndefinedRatioTakesZeroDivision() {
    Ratio undefined = Ratio.of(0, 0);
    assertFalse(undefined.isDefined());
    assertEquals(Double.NaN, undefined.orElse(Double.NaN).doubleValue());
    assertEquals(0.0, undefined.orElse(-0.0).doubleValue());
    assertEquals(1.0, undefined.orElse(1).doubleValue());
    assertEquals(Ratio.of(0, 3), Ratio.of(0, 3).orElse(1));
    assertRefused(() -> Ratio.of(1, 2).orElse(0.5), "zero", "0.5");
    assertTrue(
        assertThrows(ArithmeticException.class, undefined::toFraction)
            .getMessage()
            .contains("undefined"));
  }

  @Test
  void keepsItsCountsAndAddsExactly() {
    assertEquals("6/8", Ratio.of(6, 8).toString());
    assertEquals(new BigFraction(5, 6), Ratio.of(1, 2).plus(Ratio.of(1, 3)).toFraction());
    assertFalse(Ratio.of(1, 2).plus(Ratio.of(0, 0)).isDefined());
    assertRefused(() -> Ratio.of(1, 0), "denominator");
    assertRefused(() -> Ratio.of(1, -2), "denominator");
  }

  @Test
  void aDoubleIsReadExactly() {
    for (double value :
        new double[] {
          0.0, -0.0, 0.1, -6, 0x1p70, Double.MIN_VALUE, Double.MIN_NORMAL, Double.MAX_VALUE
        }) {
      BigFraction exact = fraction(value);
      assertEquals(
          new Ratio(exact.getNumerator(), exact.getDenominator()), Dyadic.of(value).toRatio());
    }
  }
}
