package org.twinmetrics;

import java.util.Arrays;
import java.util.List;

/**
 * One column of labels, checked once and held as its sorted classes and a small number a row.
 *
 * <p>Text sorts by code point. Numbers that are equal in value, such as 0.0 and -0.0, are one
 * class. An empty column is refused, as is a missing label (null or NaN) and a fractional number.
 *
 * @param <L> the type of a label
 */
public final class Labels<L> {
  private final List<L> classes;
  private final int[] codes;

  private Labels(List<L> classes, int[] codes) {
    if (codes.length == 0) {
      throw new IllegalArgumentException("the column of labels is empty");
    }
    this.classes = List.copyOf(classes);
    this.codes = codes;
  }

  /** A column of whole numbers. */
  public static Labels<Integer> of(int... labels) {
    return sorted(Encoding.of(labels));
  }

  /** A column of text, booleans, enum constants or any other comparable labels. */
  public static <L extends Comparable<? super L>> Labels<L> of(List<L> labels) {
    return sorted(Encoding.byHashing(labels));
  }

  private static <L> Labels<L> sorted(Encoding<L> encoding) {
    return new Labels<>(encoding.distinct(), encoding.codes())
        .recoded(LabelOrder.sortedLabels(encoding.distinct(), List.of()));
  }

  /** The labels that occur, each once, in order. */
  public List<L> classes() {
    return classes;
  }

  /** The number of rows. */
  public int size() {
    return codes.length;
  }

  /** The label of a row. */
  public L get(int row) {
    return classes.get(codes[row]);
  }

  /** The position of each row's label among the classes. Not a copy: read only. */
  int[] codes() {
    return codes;
  }

  /** The sorted classes of both columns together. */
  List<L> classesWith(Labels<L> other) {
    return classes.equals(other.classes)
        ? classes
        : LabelOrder.sortedLabels(classes, other.classes);
  }

  /** For each row, the position of its label in a list, or -1. It may be no copy: read only. */
  int[] codesIn(List<L> order) {
    if (order.equals(classes)) {
      return codes;
    }
    int[] positions = LabelOrder.positions(classes, order);
    int[] newCodes = new int[codes.length];
    for (int row = 0; row < codes.length; row++) {
      newCodes[row] = positions[codes[row]];
    }
    return newCodes;
  }

  /** The same rows, numbered by another list of classes, which must hold every label. */
  Labels<L> recoded(List<L> newClasses) {
    if (newClasses.equals(classes)) {
      return this;
    }
    int[] newCodes = codesIn(newClasses);
    for (int row = 0; row < codes.length; row++) {
      if (newCodes[row] < 0) {
        throw new IllegalArgumentException(
            "the label " + get(row) + " at position " + row + " is not in labels");
      }
    }
    return new Labels<>(newClasses, newCodes);
  }

  /** The given rows, with all the classes of the whole column. */
  Labels<L> select(int[] rows) {
    int[] selected = new int[rows.length];
    for (int i = 0; i < rows.length; i++) {
      selected[i] = codes[rows[i]];
    }
    return new Labels<>(classes, selected);
  }

  /** The number of rows of each class. */
  int[] supports() {
    int[] supports = new int[classes.size()];
    for (int code : codes) {
      supports[code]++;
    }
    return supports;
  }

  /** The row numbers of each class, in order. */
  int[][] rowsByClass() {
    int[] left = supports();
    int[][] rows = Arrays.stream(left).mapToObj(int[]::new).toArray(int[][]::new);
    for (int row = codes.length - 1; row >= 0; row--) {
      rows[codes[row]][--left[codes[row]]] = row;
    }
    return rows;
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof Labels<?> other
        && classes.equals(other.classes)
        && Arrays.equals(codes, other.codes);
  }

  @Override
  public int hashCode() {
    return 31 * classes.hashCode() + Arrays.hashCode(codes);
  }

  @Override
  public String toString() {
    return "Labels[rows=" + size() + ", classes=" + classes + "]";
  }
}
