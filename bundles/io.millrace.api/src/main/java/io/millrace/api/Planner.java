package io.millrace.api;

import io.millrace.api.control.ChildJob;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Script;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@link Component#plan} is told and what it declares. */
public interface Planner {
  /** The columns of the rows that {@code from} brings; empty for a source or an action. */
  Schema input();

  /** The columns of a link that is a key of the component's {@code Editor.LOOKUPS} setting. */
  Schema lookup(String link);

  /**
   * Declares an output other than {@code reject}, which every component with rows has. A source
   * that declares no {@link Output#MAIN} gives its schema when it is opened. A sink that declares
   * one passes its input on unchanged.
   */
  void output(String name, Schema schema);

  /**
   * Declares an expression of the settings, which may then be evaluated at run time. A variable
   * must have the same column at the same index in all of a component's expressions.
   *
   * @param type what it must give; null where the job states no type, which only a plain column
   *     reference gets away with
   * @param variables the rows that it may read, such as {@code row}
   * @return the type that it gives
   */
  DataType expression(
      Expression expression, @Nullable DataType type, Map<String, Schema> variables);

  /**
   * Reports a mistake in the job. Planning goes on, so that all mistakes are shown at once.
   *
   * @param path the keys and list indexes that lead from the component's settings to the mistake;
   *     as far as the job file has them, they give its line and column
   */
  void problem(String message, Object... path);

  /** Returns a column's index; or reports the name, with the nearest valid one, and returns -1. */
  int column(Schema schema, String name, Object... path);

  /**
   * Whether the setting at this path has its final value. While a job is only checked, one that
   * depends on the environment or on another component holds a stand-in.
   */
  boolean isKnown(Object... path);

  /** Whether the job has a context parameter of this name. */
  boolean hasContext(String name);

  /** Declares a further counter, which starts at 0 and is reported beside {@code NB_LINE}. */
  void counter(String name);

  /**
   * Declares a value that the component {@link RunContext#publish publishes}. Later subjobs read it
   * as <code>${ID.NAME}</code> or {@code globals.ID.NAME}. It is null until it is published.
   */
  void value(String name, DataType type);

  /**
   * Gives a counter, value or column one more key in {@code globalMap}.
   *
   * @param key in which {@code *} stands for the component's ID, and for each of its aliases
   */
  void globalKey(String key, String name);

  /** Declares statements of the settings, which may then be run. */
  void script(Script script);

  /**
   * Declares a job that the component may run, so that it is compiled and exported with this one.
   *
   * @param path leads to the setting that names it
   */
  void childJob(ChildJob call, Object... path);

  /**
   * Names a library that these settings need in an exported jar: a key of the bundle's {@code
   * META-INF/millrace/libraries/BUNDLE.properties}.
   */
  void library(String name);

  /**
   * Whether a run is planning, rather than a check. A component may then start to load its client
   * library on another thread, as long as that changes nothing and cannot fail.
   */
  default boolean isRunning() {
    return false;
  }

  /** Declares that the component needs its input in order, on one thread. */
  void sequential();
}
