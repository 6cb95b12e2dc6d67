package org.twinmetrics;

/**
 * Precision against recall as the threshold rises. It has a point for each distinct score, and ends
 * with precision 1 at recall 0, which has no threshold. Each method returns a new array.
 *
 * @param table the scores that the curve is read from
 */
public record PrecisionRecallCurve(ScoreTable table) {
  /** TP / (TP + FP) at each point. */
  public double[] precisions() {
    double[] precisions = new double[table.size() + 1];
    for (int rank = 0; rank < table.size(); rank++) {
      long tp = table.positivesFrom(rank);
      precisions[rank] = Counts.divide(tp, tp + table.negativesFrom(rank));
    }
    precisions[table.size()] = 1;
    return precisions;
  }

  /** TP / P at each point; NaN without positives, but for the last point's 0. */
  public double[] recalls() {
    double[] recalls = new double[table.size() + 1];
    for (int rank = 0; rank < table.size(); rank++) {
      recalls[rank] = Counts.divide(table.positivesFrom(rank), table.positives());
    }
    return recalls;
  }

  /** The threshold of each point but the last. */
  public double[] thresholds() {
    return table.scores();
  }
}
