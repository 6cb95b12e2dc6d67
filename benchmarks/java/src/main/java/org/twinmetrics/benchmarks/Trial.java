package org.twinmetrics.benchmarks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One library on one measure, for one JMH iteration. */
record Trial(Measure measure, String library) {
  /**
   * The iterations on one input, in order. Each trial is repeated and its best time kept, so the
   * first ones warm it up. Small inputs go round twice, the second time with everything compiled.
   */
  static List<Trial> plan(List<Measure> measures, Shape shape, int rows) {
    List<Trial> plan = new ArrayList<>();
    for (int round = rows < 1_000_000 ? 2 : 1; round > 0; round--) {
      for (String library : Measure.LIBRARIES) {
        for (Measure measure : measures) {
          if (measure.input().takes(shape, rows) && measure.calls().containsKey(library)) {
            Trial trial = new Trial(measure, library);
            plan.addAll(Collections.nCopies(trial.repeats(rows), trial));
          }
        }
      }
    }
    return plan;
  }

  /** A call that takes seconds is compiled while it runs, and needs no second try. */
  private int repeats(int rows) {
    boolean isSlow =
        measure.input() == Measure.Input.COLUMNS
            || (measure.input() == Measure.Input.SCORES && library.equals(Measure.WEKA));
    return rows < 10_000_000 ? 4 : isSlow ? 1 : 3;
  }
}
