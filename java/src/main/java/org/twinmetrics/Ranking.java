package org.twinmetrics;

import java.math.BigInteger;
import java.util.List;

/**
 * The measures of how scores rank the rows. They need the order of the scores, not their values.
 */
public abstract sealed class Ranking permits ScoreTable {
  // The true and false positives with each score as the threshold, rising; then 0 for a higher one.
  final long[] tp;
  final long[] fp;

  Ranking(long[] tp, long[] fp) {
    this.tp = tp;
    this.fp = fp;
  }

  /** The number of distinct scores. */
  public int size() {
    return tp.length - 1;
  }

  /** The number of real positives, P. */
  public long positives() {
    return tp[0];
  }

  /** The number of real negatives, N. */
  public long negatives() {
    return fp[0];
  }

  long positivesFrom(int rank) {
    return tp[rank];
  }

  long negativesFrom(int rank) {
    return fp[rank];
  }

  long positivesAt(int rank) {
    return tp[rank] - tp[rank + 1];
  }

  long negativesAt(int rank) {
    return fp[rank] - fp[rank + 1];
  }

  /**
   * The area under the ROC curve: the share of the pairs of a positive and a negative in which the
   * positive scores higher, a tie counting half. (2 wins + ties) / 2PN; undefined with one class.
   */
  public Ratio rocAuc() {
    ProductSum halves = new ProductSum();
    for (int rank = 0; rank < size(); rank++) {
      halves.add(negativesAt(rank), tp[rank + 1]); // wins
      halves.add(negativesAt(rank), tp[rank]); // wins and ties
    }
    return new Ratio(halves.value(), ProductSum.product(positives(), negatives()).shiftLeft(1));
  }

  /**
   * Σ recall gained × precision, over the thresholds: the mean, over the positives, of the
   * precision at each one's score. Undefined without positives.
   */
  public RatioSum averagePrecision() {
    return meanPrecision(0);
  }

  /**
   * The area under the precision-recall curve by trapezoids, from the point (recall 0, precision
   * 1). Straight lines flatter a model, so prefer {@link #averagePrecision}. Undefined without
   * positives.
   */
  public RatioSum prAuc() {
    return RatioSum.mean(List.of(meanPrecision(0), meanPrecision(1)), Average.ones(2));
  }

  /** The mean, over the positives, of the precision so many thresholds above each one's score. */
  private RatioSum meanPrecision(int above) {
    int size = 0;
    for (int rank = 0; rank < size(); rank++) {
      size += Long.signum(positivesAt(rank));
    }
    long[] weights = new long[size];
    long[] hits = new long[size];
    long[] predicted = new long[size];
    for (int rank = 0, term = 0; term < size; rank++) {
      int threshold = rank + above;
      boolean predictsNone = threshold == size(); // where the curve starts, at precision 1
      weights[term] = positivesAt(rank);
      hits[term] = predictsNone ? 1 : tp[threshold];
      predicted[term] = predictsNone ? 1 : tp[threshold] + fp[threshold];
      term += Long.signum(weights[term]);
    }
    return RatioSum.ofShares(weights, hits, predicted).dividedBy(BigInteger.valueOf(positives()));
  }
}
