package org.twinmetrics;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** What can be a label, which labels are one class, and how classes sort. */
final class LabelOrder {
  private static final int LABELS_SHOWN = 10;

  private LabelOrder() {}

  /** Refuses what cannot name a class. */
  static void check(Object label, int position) {
    if (label == null || (isFloating(label) && Double.isNaN(((Number) label).doubleValue()))) {
      throw new IllegalArgumentException("the label at position " + position + " is missing");
    }
    if (label instanceof Collection || label.getClass().isArray()) {
      throw new IllegalArgumentException(
          "labels must be one column, but position " + position + " holds a row of values");
    }
    if (isFractional(label)) {
      throw new IllegalArgumentException(
          "the label %s at position %s is fractional: are these scores, not classes?"
              .formatted(label, position));
    }
  }

  /** Text sorts by code point, numbers by value (false is 0, true is 1), the rest naturally. */
  @SuppressWarnings("unchecked")
  static int compare(Object a, Object b) {
    if (a instanceof Integer first && b instanceof Integer second) {
      return first.compareTo(second);
    }
    if (a instanceof String first && b instanceof String second) {
      return compareCodePoints(first, second);
    }
    if (isNumeric(a) && isNumeric(b)) {
      return toDecimal(a).compareTo(toDecimal(b));
    }
    try {
      return ((Comparable<Object>) a).compareTo(b);
    } catch (ClassCastException cause) {
      throw new IllegalArgumentException(
          "cannot compare the " + describe(a) + " with the " + describe(b), cause);
    }
  }

  /** The sorted classes of two lists together. */
  static <L> List<L> sortedLabels(List<L> first, List<L> second) {
    TreeSet<L> classes = new TreeSet<>(LabelOrder::compare);
    classes.addAll(first);
    classes.addAll(second);
    return List.copyOf(classes);
  }

  /** Where a label stands in a list of classes, or -1 if it is not there. */
  static int position(Object label, List<?> classes) {
    check(label, 0);
    for (int i = 0; i < classes.size(); i++) {
      if (compare(classes.get(i), label) == 0) {
        return i;
      }
    }
    return -1;
  }

  /** Where each of some labels stands in a list of classes, or -1 if it is not there. */
  static int[] positions(List<?> labels, List<?> classes) {
    Map<Object, Integer> index = index(classes);
    return labels.stream().mapToInt(label -> index.getOrDefault(label, -1)).toArray();
  }

  /** The position of each class. The list may not be empty or name a class twice. */
  static Map<Object, Integer> index(List<?> classes) {
    if (classes.isEmpty()) {
      throw new IllegalArgumentException("labels is empty");
    }
    Map<Object, Integer> index = new TreeMap<>(LabelOrder::compare);
    for (Object label : classes) {
      check(label, index.size());
      if (index.put(label, index.size()) != null) {
        throw new IllegalArgumentException("labels repeats " + label);
      }
    }
    return index;
  }

  /** The first ten labels, for a message. */
  static String listed(List<?> classes) {
    return classes.size() <= LABELS_SHOWN
        ? classes.toString()
        : classes.subList(0, LABELS_SHOWN) + " and " + (classes.size() - LABELS_SHOWN) + " more";
  }

  static boolean isNumeric(Object label) {
    return isFloating(label)
        || label instanceof Boolean
        || label instanceof Byte
        || label instanceof Short
        || label instanceof Integer
        || label instanceof Long
        || label instanceof BigInteger
        || label instanceof BigDecimal;
  }

  private static boolean isFloating(Object label) {
    return label instanceof Double || label instanceof Float;
  }

  private static boolean isFractional(Object label) {
    return label instanceof BigDecimal decimal
        ? decimal.stripTrailingZeros().scale() > 0
        : isFloating(label) && ((Number) label).doubleValue() % 1 != 0;
  }

  private static BigDecimal toDecimal(Object label) {
    if (label instanceof Boolean flag) {
      return flag ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    return isFloating(label)
        ? new BigDecimal(((Number) label).doubleValue())
        : new BigDecimal(label.toString());
  }

  /** {@link String#compareTo} goes by UTF-16 unit, which puts emoji before U+E000 to U+FFFF. */
  private static int compareCodePoints(String a, String b) {
    int i = 0;
    while (i < a.length() && i < b.length()) {
      int point = a.codePointAt(i);
      if (point != b.codePointAt(i)) {
        return Integer.compare(point, b.codePointAt(i));
      }
      i += Character.charCount(point);
    }
    return Integer.compare(a.length(), b.length());
  }

  private static String describe(Object label) {
    if (label instanceof String || label instanceof Character) {
      return "text label \"" + label + "\"";
    }
    return (isNumeric(label) ? "numeric" : label.getClass().getSimpleName()) + " label " + label;
  }
}
