package io.millrace.model.plan;

import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Script;
import io.millrace.api.settings.Editor;
import io.millrace.model.Position;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A setting's value, with defaults filled in and the project's files put in place of their names.
 */
public sealed interface Value {
  /** A settings record, with every field, in the order of its constructor. */
  record Fields(Class<?> type, Map<String, Value> fields) implements Value {}

  /** A list. The cells of {@code Editor.ROWS} may be {@link Null}. */
  record Items(List<Value> items) implements Value {}

  /** A map, in the file's order. */
  record Entries(Map<String, Value> entries) implements Value {}

  /** A setting that is not set. */
  record Null() implements Value {}

  /**
   * A lone value without macros.
   *
   * @param type one that {@code SettingText} reads, so never a primitive
   */
  record Literal(Class<?> type, Object value) implements Value {}

  /**
   * A lone value that a run gets by expanding {@code text} as a {@code Template}, and reading the
   * result with {@code SettingText}. The bounds apply only if it is a number.
   *
   * @param java the expressions of its Java macros
   */
  record Macros(
      Class<?> type,
      String text,
      Editor editor,
      long min,
      long max,
      Position position,
      List<Code> java)
      implements Value {}

  /**
   * The main part of a script, with its other parts.
   *
   * @param script as the component declared it, with expressions that carry no code
   */
  record Statements(Script script, @Nullable Code start, Code main, @Nullable Code end)
      implements Value {}

  /** A schema. */
  record Columns(Schema schema) implements Value {}

  /**
   * An expression. Macros are still in its text; their names have been checked.
   *
   * @param positions gives the place in the file of an offset in the text
   * @param type what it must give; null if the component's {@code plan} did not declare it, so that
   *     it is never evaluated
   * @param variables the rows that it may read. One that is known only at run time is empty here,
   *     and the expression reads nothing of it
   */
  record Code(
      String text,
      IntFunction<Position> positions,
      @Nullable DataType type,
      Map<String, Schema> variables)
      implements Value {}
}
