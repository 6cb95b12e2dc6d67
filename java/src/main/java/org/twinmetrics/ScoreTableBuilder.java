package org.twinmetrics;

import java.util.Arrays;

/** The ways to fill a {@link ScoreTable}, each from the lowest score up. */
final class ScoreTableBuilder {
  /** Above the key of every score, infinity included. */
  static final long NO_KEY = Long.MAX_VALUE;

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

  /** The class with this code against the rest. Sorting each side alone needs no labels carried. */
  static ScoreTable ofRows(Labels<?> yTrue, double[] scores, int positive) {
    Columns.checkLengths("yTrue", yTrue.size(), "scores", scores.length);
    int[] codes = yTrue.codes();
    int negatives = 0;
    for (int code : codes) {
      negatives += Tally.differs(code, positive);
    }
    // Indexing by the side saves a branch that would often be guessed wrong.
    long[][] sides = {new long[codes.length - negatives], new long[negatives]};
    int negativesSoFar = 0;
    for (int row = 0; row < codes.length; row++) {
      Scores.check(scores[row], row);
      int side = Tally.differs(codes[row], positive);
      int next = side * negativesSoFar + (1 - side) * (row - negativesSoFar);
      sides[side][next] = Scores.key(scores[row]);
      negativesSoFar += side;
    }
    RadixSort.sort(sides[0]);
    RadixSort.sort(sides[1]);
    return ofSortedKeys(sides[0], sides[1]);
  }

  /** Merges the sorted keys of the positives with those of the negatives. */
  static ScoreTable ofSortedKeys(long[] positives, long[] negatives) {
    int most = RadixSort.countDistinct(positives) + RadixSort.countDistinct(negatives);
    ScoreTableBuilder table = new ScoreTableBuilder(most);
    long previous = NO_KEY;
    int p = 0;
    int n = 0;
    for (int left = positives.length + negatives.length; left > 0; left--) {
      long positive = p < positives.length ? positives[p] : NO_KEY;
      long negative = n < negatives.length ? negatives[n] : NO_KEY;
      long key = Math.min(positive, negative);
      if (key != previous) {
        table.add(key, positives.length - p, negatives.length - n);
      }
      previous = key;
      int step = key == positive ? 1 : 0;
      p += step;
      n += 1 - step;
    }
    return table.build();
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
