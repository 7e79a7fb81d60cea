package io.millrace.studio.diagram;

import io.millrace.model.job.Job;
import java.util.Collection;
import java.util.Comparator;
import java.util.stream.IntStream;

/** A point of the canvas at 100% zoom. */
public record Spot(int x, int y) {
  /** What positions snap to. */
  public static final int GRID = 8;

  public Spot plus(int dx, int dy) {
    return new Spot(x + dx, y + dy);
  }

  Job.Point point() {
    return new Job.Point(x, y);
  }

  public Spot snapped() {
    return new Spot(snap(x), snap(y));
  }

  /** Snaps to the row or column of another spot within reach, and otherwise to the grid. */
  public Spot inLineWith(Collection<Spot> others, int reach) {
    return new Spot(
        nearest(x, others.stream().mapToInt(Spot::x), reach),
        nearest(y, others.stream().mapToInt(Spot::y), reach));
  }

  private static int nearest(int value, IntStream lines, int reach) {
    return lines
        .filter(line -> Math.abs(line - value) < reach)
        .boxed()
        .min(Comparator.comparingInt(line -> Math.abs(line - value)))
        .orElse(snap(value));
  }

  private static int snap(int value) {
    return Math.round(value / (float) GRID) * GRID;
  }
}
