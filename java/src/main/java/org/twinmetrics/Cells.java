package org.twinmetrics;

import java.util.Arrays;
import java.util.Objects;

/**
 * The cells of a square table of counts that are not 0, row by row. Ten thousand classes make a
 * hundred million cells, but no more are filled than there are predictions.
 */
final class Cells {
  private final long[] keys;
  private final long[] counts;
  private int size;

  private Cells(int capacity) {
    keys = new long[capacity];
    counts = new long[capacity];
  }

  /** A cell's row and column as one number, which sorts row by row. */
  static long key(int row, int column) {
    return (long) row << Integer.SIZE | column;
  }

  /** Counts pairs of a row and a column, each in [0, side). */
  static Cells count(int[] rows, int[] columns, int side) {
    // A full table is the quickest way to count, and is used where it is no larger than the input.
    long area = (long) side * side;
    return area <= Math.min(4L * rows.length, Integer.MAX_VALUE / 2)
        ? countInTable(rows, columns, side)
        : countBySorting(rows, columns);
  }

  private static Cells countInTable(int[] rows, int[] columns, int side) {
    int[] table = new int[side * side];
    for (int i = 0; i < rows.length; i++) {
      table[rows[i] * side + columns[i]]++;
    }
    // Listing the filled places first needs no branch, and sizes the cells exactly.
    int[] filled = new int[Math.min(table.length, rows.length + 1)];
    int size = 0;
    for (int place = 0; place < table.length; place++) {
      filled[size] = place;
      size += Tally.differs(table[place], 0);
    }
    Cells cells = new Cells(size);
    for (int i = 0; i < size; i++) {
      cells.append(key(filled[i] / side, filled[i] % side), table[filled[i]]);
    }
    return cells;
  }

  private static Cells countBySorting(int[] rows, int[] columns) {
    long[] keys = new long[rows.length];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = key(rows[i], columns[i]);
    }
    RadixSort.sort(keys);
    Cells cells = new Cells(RadixSort.countDistinct(keys, 0, keys.length, 0));
    for (long key : keys) {
      cells.append(key, 1);
    }
    return cells;
  }

  static Cells of(BinaryCounts counts) {
    return ofSquare(new long[][] {{counts.tn(), counts.fp()}, {counts.fn(), counts.tp()}});
  }

  /** The cells of a full table, whose counts must not be negative or total 2^63. */
  static Cells ofSquare(long[][] table) {
    int filled = 0;
    long total = 0;
    for (long[] row : table) {
      for (long count : row) {
        total = Counts.add(total, count);
        filled += Long.signum(count);
      }
    }
    Cells cells = new Cells(filled);
    for (int row = 0; row < table.length; row++) {
      for (int column = 0; column < table.length; column++) {
        cells.append(key(row, column), table[row][column]);
      }
    }
    return cells;
  }

  /** The cells with their rows and columns renumbered; those given the number -1 are left out. */
  Cells moved(int[] numbers) {
    long[] moved = new long[size];
    for (int i = 0; i < size; i++) {
      moved[i] = key(numbers[row(i)], numbers[column(i)]); // negative if either number is
    }
    long[] kept = RadixSort.distinct(Arrays.stream(moved).filter(key -> key >= 0).toArray());
    Cells cells = new Cells(kept.length);
    for (int i = 0; i < size; i++) {
      if (moved[i] >= 0) {
        int position = Arrays.binarySearch(kept, moved[i]);
        cells.keys[position] = moved[i];
        cells.counts[position] = counts[i];
      }
    }
    cells.size = kept.length;
    return cells;
  }

  Cells plus(Cells other) {
    Cells sum = new Cells(size + other.size);
    int j = 0;
    for (int i = 0; i < size; i++) {
      for (; j < other.size && other.keys[j] < keys[i]; j++) {
        sum.append(other.keys[j], other.counts[j]);
      }
      sum.append(keys[i], counts[i]);
    }
    for (; j < other.size; j++) {
      sum.append(other.keys[j], other.counts[j]);
    }
    return sum;
  }

  /** Adds to the last cell, or to a new one after it. Used only while the cells are being built. */
  private void append(long key, long count) {
    if (count != 0) {
      if (size == 0 || keys[size - 1] != key) {
        keys[size++] = key;
      }
      counts[size - 1] += count;
    }
  }

  /** For each number below the side, whether its row or its column has a cell. */
  boolean[] used(int side) {
    boolean[] used = new boolean[side];
    for (int cell = 0; cell < size; cell++) {
      used[row(cell)] = true;
      used[column(cell)] = true;
    }
    return used;
  }

  /** The row sums, the column sums and the diagonal of a table, and the sum of all its cells. */
  record Margins(long[] actual, long[] predicted, long[] correct, long total) {
    BinaryCounts againstRest(int position) {
      long tp = correct[position];
      long fp = predicted[position] - tp;
      return new BinaryCounts(tp, fp, actual[position] - tp, total - actual[position] - fp);
    }
  }

  Margins margins(int side) {
    long[] actual = new long[side];
    long[] predicted = new long[side];
    long[] correct = new long[side];
    long total = 0;
    for (int cell = 0; cell < size; cell++) {
      total += counts[cell];
      actual[row(cell)] += counts[cell];
      predicted[column(cell)] += counts[cell];
      correct[row(cell)] += counts[cell] * (1 - Tally.differs(row(cell), column(cell)));
    }
    return new Margins(actual, predicted, correct, total);
  }

  /** The full table. */
  long[][] square(int side) {
    long[][] table = new long[side][side];
    for (int cell = 0; cell < size; cell++) {
      table[row(cell)][column(cell)] = counts[cell];
    }
    return table;
  }

  int size() {
    return size;
  }

  int row(int cell) {
    return (int) (keys[cell] >> Integer.SIZE);
  }

  int column(int cell) {
    return (int) keys[cell];
  }

  long count(int cell) {
    return counts[cell];
  }

  long countAt(int row, int column) {
    int cell = Arrays.binarySearch(keys, 0, size, key(row, column));
    return cell < 0 ? 0 : counts[cell];
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof Cells other
        && Arrays.equals(keys, 0, size, other.keys, 0, other.size)
        && Arrays.equals(counts, 0, size, other.counts, 0, other.size);
  }

  @Override
  public int hashCode() {
    int hash = 0;
    for (int cell = 0; cell < size; cell++) {
      hash = Objects.hash(hash, row(cell), column(cell), count(cell));
    }
    return hash;
  }
}
