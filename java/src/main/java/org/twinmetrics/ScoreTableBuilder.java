package org.twinmetrics;

import java.util.Arrays;

/** The ways to fill a {@link ScoreTable}, each from the lowest score up. */
final class ScoreTableBuilder {
  /** Above the key of every score, infinity included. */
  static final long NO_KEY = Long.MAX_VALUE;

  private static final long CLASS_BIT = 1;

  private final long[] keys;
  private final long[] tp;
  private final long[] fp;
  private int size;

  ScoreTableBuilder(int capacity) {
    keys = new long[capacity];
    tp = new long[capacity + 1];
    fp = new long[capacity + 1];
  }

  /** Adds the next score, with the positives and negatives that score at least as much. */
  void add(long key, long truePositives, long falsePositives) {
    keys[size] = key;
    tp[size] = truePositives;
    fp[size++] = falsePositives;
  }

  ScoreTable build() {
    return size == keys.length
        ? new ScoreTable(keys, tp, fp)
        : new ScoreTable(
            Arrays.copyOf(keys, size), Arrays.copyOf(tp, size + 1), Arrays.copyOf(fp, size + 1));
  }

  /**
   * The class with this code against the rest. Each row is sorted as one long, which carries its
   * class along. A score's key fills a long; but with the scores below zero sorted apart from the
   * others its sign can go, and the bit that this frees holds the class.
   */
  static ScoreTable ofRows(int[] codes, double[] scores, int positive) {
    Columns.checkLengths("yTrue", codes.length, "scores", scores.length);
    long[] rows = new long[scores.length];
    int belowZero = 0;
    int negatives = 0;
    for (int row = 0; row < rows.length; row++) {
      Scores.check(scores[row], row);
      long key = Scores.key(scores[row]);
      int isNegative = Tally.differs(codes[row], positive);
      // The two signs fill from the two ends. Writing to both and keeping one needs no branch.
      rows[belowZero] = pack(key, isNegative);
      rows[rows.length - 1 - (row - belowZero)] = rows[belowZero];
      belowZero += (int) (key >>> 63);
      negatives += isNegative;
    }
    RadixSort.sort(rows, 0, belowZero, CLASS_BIT);
    RadixSort.sort(rows, belowZero, rows.length, CLASS_BIT);
    return ofSortedRows(rows, belowZero, negatives);
  }

  private static ScoreTable ofSortedRows(long[] rows, int belowZero, long negatives) {
    ScoreTableBuilder table =
        new ScoreTableBuilder(
            RadixSort.countDistinct(rows, 0, belowZero, CLASS_BIT)
                + RadixSort.countDistinct(rows, belowZero, rows.length, CLASS_BIT));
    long previous = NO_KEY;
    long fp = negatives;
    for (int row = 0; row < rows.length; row++) {
      long key = unpack(rows[row], row < belowZero);
      if (key != previous) {
        table.add(key, rows.length - row - fp, fp);
      }
      previous = key;
      fp -= rows[row] & CLASS_BIT;
    }
    return table.build();
  }

  /** The key's top bit but one lands on the sign, where it must be flipped to keep the order. */
  private static long pack(long key, int isNegative) {
    return key << 1 ^ Long.MIN_VALUE | isNegative;
  }

  private static long unpack(long row, boolean isBelowZero) {
    return (row ^ Long.MIN_VALUE) >>> 1 | (isBelowZero ? Long.MIN_VALUE : 0);
  }

  /** So many rows at each of some distinct, rising keys. Keys without rows are left out. */
  static ScoreTable ofSortedCounts(long[] keys, long[] positives, long[] negatives) {
    long tp = 0;
    long fp = 0;
    // Listing the filled places first needs no branch, and sizes the table exactly.
    int[] filled = new int[keys.length];
    int size = 0;
    for (int place = 0; place < keys.length; place++) {
      tp += positives[place];
      fp += negatives[place];
      filled[size] = place;
      size += Long.signum(positives[place] + negatives[place]);
    }
    ScoreTableBuilder table = new ScoreTableBuilder(size);
    for (int i = 0; i < size; i++) {
      table.add(keys[filled[i]], tp, fp);
      tp -= positives[filled[i]];
      fp -= negatives[filled[i]];
    }
    return table.build();
  }
}
