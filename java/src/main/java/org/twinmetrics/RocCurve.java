package org.twinmetrics;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * The true against the false positive rate as the threshold falls. It starts at (0, 0) with the
 * threshold +∞, and then has a point for each distinct score. Each method returns a new array.
 *
 * @param table the scores that the curve is read from
 */
public record RocCurve(ScoreTable table) {
  /** FP / N at each point; all NaN without negatives. */
  public double[] falsePositiveRates() {
    return fromTheTop(rank -> Counts.divide(table.negativesFrom(rank), table.negatives()));
  }

  /** TP / P at each point; all NaN without positives. */
  public double[] truePositiveRates() {
    return fromTheTop(rank -> Counts.divide(table.positivesFrom(rank), table.positives()));
  }

  /** The threshold of each point. */
  public double[] thresholds() {
    return fromTheTop(rank -> rank == table.size() ? Double.POSITIVE_INFINITY : table.score(rank));
  }

  private double[] fromTheTop(IntToDoubleFunction atRank) {
    double[] values = new double[table.size() + 1];
    Arrays.setAll(values, point -> atRank.applyAsDouble(table.size() - point));
    return values;
  }
}
