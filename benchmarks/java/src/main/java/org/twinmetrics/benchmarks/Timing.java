package org.twinmetrics.benchmarks;

import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * One input in a JVM of its own, where each iteration times the next {@link Trial}. A JVM for each
 * of the seven hundred trials would spend most of its time starting and drawing rows.
 */
@State(Scope.Thread)
public class Timing {
  /** A processor learns every branch of one small input by heart, so several take turns. */
  private static final int ROWS_IN_ALL = 100_000;

  @Param("auc")
  public String measures;

  @Param("PLAIN")
  public String shape;

  @Param("100")
  public int rows;

  private List<Data> inputs;
  private Iterator<Trial> plan;
  private Trial trial;
  private Supplier<?>[] calls;
  private int turn;

  @Setup
  public void drawRows() {
    inputs =
        IntStream.range(0, Math.max(ROWS_IN_ALL / rows, 1))
            .mapToObj(seed -> new Data(Shape.valueOf(shape), rows, seed))
            .toList();
    List<Measure> chosen = Table.choose(measures, Measure.all(), Measure::name);
    plan = Trial.plan(chosen, Shape.valueOf(shape), rows).iterator();
  }

  @Setup(Level.Iteration)
  public void nextTrial() {
    Trial next = plan.next();
    if (!next.equals(trial)) {
      trial = next;
      calls = null; // frees what the last trial prepared, which can be a gigabyte
      calls =
          inputs.stream()
              .map(trial.measure().calls().get(trial.library()))
              .toArray(Supplier[]::new);
    }
  }

  @Benchmark
  public Object call() {
    turn = turn + 1 == calls.length ? 0 : turn + 1;
    return calls[turn].get();
  }
}
