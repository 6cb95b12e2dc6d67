package org.twinmetrics;

/**
 * Counts rows of {@code int} labels with arithmetic in place of branches. A processor cannot guess
 * which way a prediction goes, and the compiler turns such loops into vector instructions.
 */
final class Tally {
  private static final int BLOCK_BITS = 10;
  private static final int BLOCK = (1 << BLOCK_BITS) - 1;

  private Tally() {}

  /** The number of rows in which two columns are equal. */
  static int matches(int[] yTrue, int[] yPred) {
    int mismatches = 0;
    for (int row = 0; row < yTrue.length; row++) {
      mismatches += differs(yTrue[row], yPred[row]);
    }
    return yTrue.length - mismatches;
  }

  /** The counts of one class against the rest. */
  static BinaryCounts againstRest(int[] yTrue, int[] yPred, int positive) {
    int negatives = 0;
    int predictedNegatives = 0;
    int tn = 0;
    for (int from = 0, to; from < yTrue.length; from = to) {
      to = from + Math.min(BLOCK, yTrue.length - from);
      int sums = threeSums(yTrue, yPred, positive, from, to);
      negatives += sums & BLOCK;
      predictedNegatives += sums >> BLOCK_BITS & BLOCK;
      tn += sums >> 2 * BLOCK_BITS;
    }
    int fn = predictedNegatives - tn;
    return new BinaryCounts(yTrue.length - negatives - fn, negatives - tn, fn, tn);
  }

  /**
   * The negatives, predicted negatives and true negatives of one block of rows, side by side in one
   * int. Adding up a vector is the slow step, and this way it is done once instead of three times.
   */
  private static int threeSums(int[] yTrue, int[] yPred, int positive, int from, int to) {
    int sums = 0;
    for (int row = from; row < to; row++) {
      int isNegative = differs(yTrue[row], positive);
      int isPredictedNegative = differs(yPred[row], positive);
      int isBoth = isNegative & isPredictedNegative;
      sums += isNegative | isPredictedNegative << BLOCK_BITS | isBoth << 2 * BLOCK_BITS;
    }
    return sums;
  }

  /** Every bit that is set in any label: negative if one is, and otherwise no less than any. */
  static int bits(int[] yTrue, int[] yPred) {
    int bits = 0;
    for (int row = 0; row < yTrue.length; row++) {
      bits |= yTrue[row] | yPred[row];
    }
    return bits;
  }

  /** 1 if a and b differ, else 0: of a number and its negation one is negative, unless it is 0. */
  static int differs(int a, int b) {
    return ((a - b) | (b - a)) >>> 31;
  }
}
