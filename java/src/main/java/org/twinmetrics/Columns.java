package org.twinmetrics;

/** The shape of an input: each column has as many rows as the others. */
final class Columns {
  private Columns() {}

  /** Refuses two columns that are empty or that do not pair up. */
  static void checkLengths(String name, int length, String otherName, int otherLength) {
    if (length != otherLength) {
      throw new IllegalArgumentException(
          name + " and " + otherName + " differ in length: " + length + " and " + otherLength);
    }
    if (length == 0) {
      throw new IllegalArgumentException(name + " and " + otherName + " are empty");
    }
  }
}
