package org.twinmetrics.benchmarks;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A line of the table: what each library took for one measure on one input. */
final class Line {
  static final String HEADING =
      """
      | measure | shape | rows | twinmetrics | Smile | Weka | fastest peer / twinmetrics \
      | bytes a call | growth |
      | --- | --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |""";

  private final String measure;
  private final Shape shape;
  private final int rows;
  private final Map<String, Double> nanoseconds = new HashMap<>();
  private double bytes = Double.POSITIVE_INFINITY;

  Line(String measure, Shape shape, int rows) {
    this.measure = measure;
    this.shape = shape;
    this.rows = rows;
  }

  /** Keeps the best iteration, which other work has disturbed least. */
  void add(String library, double time, double allocated) {
    nanoseconds.merge(library, time, Math::min);
    if (library.equals(Measure.OURS)) {
      bytes = Math.min(bytes, allocated);
    }
  }

  /** The fastest peer's time over ours; infinite without a peer. */
  double ratio() {
    return Math.min(time(Measure.SMILE), time(Measure.WEKA)) / time(Measure.OURS);
  }

  /** The growth is our time over that on a tenth of the rows, if the table has such a line. */
  String format(List<Line> table) {
    String growth =
        table.stream()
            .filter(l -> l.measure.equals(measure) && l.shape == shape && 10L * l.rows == rows)
            .map(tenth -> times(time(Measure.OURS) / tenth.time(Measure.OURS)))
            .findFirst()
            .orElse("");
    return String.format(
        Locale.ROOT,
        "| %s | %s | %,d | %s | %s | %s | %s | %,.0f | %s |",
        measure,
        shape,
        rows,
        duration(time(Measure.OURS)),
        duration(time(Measure.SMILE)),
        duration(time(Measure.WEKA)),
        times(ratio()),
        bytes,
        growth);
  }

  private double time(String library) {
    return nanoseconds.getOrDefault(library, Double.POSITIVE_INFINITY);
  }

  private static String times(double ratio) {
    return format("%.1f", ratio);
  }

  private static String duration(double nanoseconds) {
    if (nanoseconds < 1e3) {
      return format("%.0f ns", nanoseconds);
    }
    return nanoseconds < 1e6
        ? format("%.1f us", nanoseconds / 1e3)
        : format("%,.1f ms", nanoseconds / 1e6);
  }

  private static String format(String pattern, double value) {
    return Double.isFinite(value) ? String.format(Locale.ROOT, pattern, value) : "";
  }
}
