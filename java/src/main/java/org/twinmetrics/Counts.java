package org.twinmetrics;

/** Counts of rows: checking them, and arithmetic on them that neither overflows nor drifts. */
final class Counts {
  private Counts() {}

  /** Adds a count to a total, refusing a negative count and a total that a long cannot hold. */
  static long add(long total, long count) {
    if (count < 0) {
      throw new IllegalArgumentException("a count cannot be negative: " + count);
    }
    if (total + count < 0) {
      throw new IllegalArgumentException("the counts must total less than 2^63");
    }
    return total + count;
  }

  /** The double nearest to a share of a count, with no object made where none is needed. */
  static double divide(long part, long whole) {
    return whole >> Ratio.DOUBLE_BITS == 0
        ? (double) part / whole
        : Ratio.of(part, whole).doubleValue();
  }
}
