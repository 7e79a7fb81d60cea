package io.millrace.runtime.job;

import io.millrace.api.expression.Expression;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/**
 * The values of a run, as generated code reads them. A method's {@code key} is for messages, and
 * {@code java} is the code of the template's Java macros.
 */
public interface Scope {
  /** Expands a setting's macros. */
  String text(String key, String template, Expression... java);

  /** Expands the macros of SQL, each of which must give a plain identifier or number. */
  String sql(String key, String template, Expression... java);

  /** Expands a setting's macros and reads the result as the setting's type. */
  <T> T value(String key, Class<T> type, String template, Expression... java);

  /** The same for a number with bounds. */
  <T extends Number> T number(
      String key, Class<T> type, String template, long min, long max, Expression... java);

  /** Returns a context parameter's value. */
  @Nullable Object context(String name);

  /** Returns a context parameter of a job that may change it. */
  <T> Variable<T> variable(String name);

  /** The context, for code that names parameters by text. */
  ContextProperties contextProperties();

  /**
   * Returns a counter, {@code ERROR_MESSAGE}, a published value, or a column of the row that
   * forEach is at.
   */
  @Nullable Object global(String component, String name);

  GlobalMap globalMap();

  String jobName();

  String projectName();

  /** The run's name. */
  String pid();

  /** What {@code System.out} stands for. */
  PrintStream out();

  /** What {@code System.setOut} stands for. */
  void setOut(PrintStream out);

  /** What {@code System.err} stands for. */
  PrintStream err();
}
