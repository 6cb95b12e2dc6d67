package org.twinmetrics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.twinmetrics.Checks.assertRefused;

import java.util.List;
import org.junit.jupiter.api.Test;

class ProportionsTest {
  private static final long[] TRIALS = {1, 2, 50, 1_000_000, 10_000_000, 1L << 40, Long.MAX_VALUE};

  @Test
  void withoutSuccessesTheEndsHaveAClosedForm() {
    for (long n : TRIALS) {
      double high = -Math.expm1(Math.log(0.025) / n);
      assertEquals(high, Proportions.clopperPearsonInterval(0, n, 0.95).high(), 1e-9 * high);
      assertEquals(1 - high, Proportions.clopperPearsonInterval(n, n, 0.95).low(), 1e-14);
      double wilson = 1 / (1 + n / Math.pow(1.959963984540054, 2));
      assertEquals(wilson, Proportions.wilsonInterval(0, n, 0.95).high(), 1e-12 * wilson);
    }
  }

  @Test
  void theUpperEndOfARareShareLeavesTheRightTail() {
    for (long n : new long[] {1_000_000, 10_000_000, 1L << 40}) {
      double p = Proportions.clopperPearsonInterval(5, n, 0.95).high();
      double term = Math.exp(n * Math.log1p(-p));
      double tail = 0;
      for (int k = 0; k <= 5; k++) {
        tail += term;
        term *= (n - k) * p / ((k + 1) * (1 - p));
      }
      assertEquals(0.025, tail, 1e-10);
    }
  }

  @Test
  void everyIntervalHoldsItsShareAndStaysInRange() {
    for (long n : TRIALS) {
      for (long k : new long[] {0, 1, n - 1, n}) {
        for (double confidence : new double[] {1e-200, 0.5, 0.999999}) {
          for (Interval interval :
              List.of(
                  Proportions.wilsonInterval(k, n, confidence),
                  Proportions.clopperPearsonInterval(k, n, confidence))) {
            double share = Counts.divide(k, n);
            assertTrue(0 <= interval.low() && interval.low() <= share, interval::toString);
            assertTrue(share <= interval.high() && interval.high() <= 1, interval::toString);
          }
        }
      }
    }
  }

  @Test
  void refusesAConfidenceThatIsNoNumberEvenWithoutTrials() {
    assertRefused(() -> Proportions.wilsonInterval(0, 0, Double.NaN), "confidence");
    assertRefused(() -> Proportions.clopperPearsonInterval(0, 0, 1), "confidence");
  }

  @Test
  void aRareCountIsImpossibleWhenSuccessIsCertain() {
    assertEquals(0, Proportions.atMost(1, 1_000_000_000_000L, 1));
  }
}
