package io.millrace.testkit.faults;

import java.nio.file.Path;
import java.util.Set;

/**
 * A sink to harm, and the source that reads it back. Components are lines of a job file, in which
 * {@code <PLACE>} stands for the place's address and {@code <SCHEMA>} for the rows' schema.
 *
 * @param before components that take {@code rows} in a job of their own, for a writer that copies
 *     files; if empty, the writer takes them
 * @param write components, of which {@code out} is the last
 * @param read components, of which {@code rows} gives what the target holds
 * @param inTasks whether Spark's tasks must share the writing
 */
public record Target(
    String name,
    Opener place,
    Set<Fault> faults,
    Promise promise,
    int rows,
    String before,
    String write,
    String read,
    boolean inTasks) {
  /** More than one batch. */
  private static final int USUAL_ROWS = 6000;

  private static final String MADE =
      "made: {type: FileOutputDelimited, from: rows, path: in/t.csv}\n";

  /** Makes a place for the project in a folder. */
  public interface Opener {
    Place open(Path project) throws Exception;
  }

  /** What a target holds after a fault. */
  public enum Promise {
    OLD_OR_NEW,
    /** The same, but a commit of several steps may need the next run's start to settle it. */
    SETTLED_BY_THE_NEXT_RUN,
    /** Anything, where the error says so, until the job has run again. */
    NEW_AFTER_A_RERUN
  }

  /** A sink and a source, each as its settings on one line. */
  public static Target of(
      String name, Opener place, Set<Fault> faults, String sink, String source) {
    return new Target(
        name,
        place,
        faults,
        Promise.OLD_OR_NEW,
        USUAL_ROWS,
        "",
        "out: {from: rows, " + sink + "}",
        "rows: {" + source + "}",
        false);
  }

  /** An action that copies the file {@code in/t.csv}, or what further components make of it. */
  public static Target copying(
      String name, Opener place, Set<Fault> faults, String further, String action, String read) {
    return new Target(
        name,
        place,
        faults,
        Promise.OLD_OR_NEW,
        USUAL_ROWS,
        MADE + further,
        "out: {" + action + "}",
        read,
        false);
  }

  /** A sink that Spark's tasks write, from a file that they read. */
  public static Target inTasks(
      String name, Opener place, Set<Fault> faults, String sink, String source) {
    return new Target(
        name,
        place,
        faults,
        Promise.OLD_OR_NEW,
        2 * USUAL_ROWS,
        MADE,
        "rows: {type: FileInputDelimited, path: in/t.csv, schema: <SCHEMA>}\nout: {from: rows, "
            + sink
            + "}",
        "rows: {" + source + "}",
        true);
  }

  public Target promising(Promise other) {
    return new Target(name, place, faults, other, rows, before, write, read, inTasks);
  }

  public Target withRows(int count) {
    return new Target(name, place, faults, promise, count, before, write, read, inTasks);
  }

  public Target writtenBy(String components) {
    return new Target(name, place, faults, promise, rows, before, components, read, inTasks);
  }

  public Target readBy(String components) {
    return new Target(name, place, faults, promise, rows, before, write, components, inTasks);
  }

  boolean appends() {
    return name.contains("append");
  }

  @Override
  public String toString() {
    return name;
  }
}
