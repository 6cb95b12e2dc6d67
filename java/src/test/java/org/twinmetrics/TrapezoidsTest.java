package org.twinmetrics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.twinmetrics.Checks.assertRefused;
import static org.twinmetrics.Checks.fraction;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import org.apache.commons.math3.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class TrapezoidsTest {
  @Test
  void agreesWithDecimalArithmeticInEitherDirection() {
    Random random = new Random(0);
    for (int spread : new int[] {1, 60, 500}) {
      for (int size = 2; size < 12; size++) {
        double[] x = draw(random, size, spread);
        double[] y = draw(random, size, spread);
        Arrays.sort(x);
        BigFraction expected = BigFraction.ZERO;
        for (int i = 1; i < size; i++) {
          BigFraction width = fraction(x[i]).subtract(fraction(x[i - 1]));
          expected = expected.add(width.multiply(fraction(y[i]).add(fraction(y[i - 1]))).divide(2));
        }
        assertEquals(expected, Trapezoids.auc(x, y).toFraction());
        assertEquals(
            expected, Trapezoids.auc(Arrays.stream(x).map(v -> -v).toArray(), y).toFraction());
      }
    }
  }

  private static double[] draw(Random random, int size, int spread) {
    return random
        .ints(size, -spread, spread)
        .mapToDouble(e -> Math.scalb(random.nextGaussian(), e))
        .toArray();
  }

  private static double rectangle(double from, double to, double height) {
    return Trapezoids.auc(new double[] {from, to}, new double[] {height, height}).doubleValue();
  }

  @Test
  void reachesBothEndsOfTheDoubles() {
    double most = Double.MAX_VALUE;
    assertEquals(most, rectangle(-most, most, 0.5));
    assertEquals(Double.POSITIVE_INFINITY, rectangle(0, most, most));
    assertEquals(Double.MIN_VALUE, rectangle(0, Double.MIN_VALUE, 1));
    assertEquals(0.0, rectangle(3, 3, -1));
    double[] tiny = {0, Double.MIN_VALUE};
    assertEquals(
        new BigFraction(BigInteger.ONE, BigInteger.ONE.shiftLeft(2149)),
        Trapezoids.auc(tiny, tiny).toFraction());
  }

  @Test
  void refusalsNameThePlace() {
    assertRefused(
        () -> Trapezoids.auc(new double[] {2, 1, 1, 2}, new double[4]), "monotonic", "position 3");
    assertRefused(
        () -> Trapezoids.auc(new double[] {1, 2, 2, 1}, new double[4]), "monotonic", "position 3");
    assertRefused(
        () -> Trapezoids.auc(new double[] {1, Double.NaN}, new double[2]), "finite", "position 1");
  }
}
