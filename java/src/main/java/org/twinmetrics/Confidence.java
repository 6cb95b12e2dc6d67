package org.twinmetrics;

import org.apache.commons.math3.special.Erf;

/** The share of intervals that should cover the truth, such as 0.95. */
final class Confidence {
  private Confidence() {}

  static void check(double confidence) {
    if (!(confidence > 0 && confidence < 1)) {
      throw new IllegalArgumentException(
          "confidence must lie strictly between 0 and 1, as 0.95 does, not " + confidence);
    }
  }

  /** The z such that this share of a normal distribution is within z standard deviations. */
  static double normalQuantile(double confidence) {
    check(confidence);
    return Math.sqrt(2) * Erf.erfInv(confidence);
  }
}
