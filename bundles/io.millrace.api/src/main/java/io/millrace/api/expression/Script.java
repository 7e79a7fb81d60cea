package io.millrace.api.expression;

import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Java statements of a job file. With an input, {@code main} runs for each row, reads {@code row}
 * and assigns {@code out}. Without one it runs once, and calls {@code emit()} for each row that it
 * makes.
 *
 * @param start runs before the first row; {@code main} and {@code end} see its variables
 * @param copy whether each output column starts as the input's column of the same name
 */
public record Script(
    @Nullable Expression start,
    Expression main,
    @Nullable Expression end,
    @Nullable Schema input,
    @Nullable Schema output,
    boolean copy) {
  /** The variable for the row that is being made. */
  public static final String OUT = "out";

  /** The generated method that holds the statements. */
  public interface Code {
    void run(Rows rows) throws Exception;
  }

  /** Where the generated method takes its rows from and leaves its own. */
  public abstract static class Rows extends CurrentRow {
    /** Moves to the next input row, if there is one. */
    public abstract boolean next();

    /** Whether the row is the first of its batch. */
    public final boolean startsBatch() {
      return index == 0;
    }

    /**
     * Gives an output column its value. The same columns are set for each row.
     *
     * @param slot how many columns of the row were set before this one
     */
    public abstract void set(int slot, String column, @Nullable Object value);

    /** Ends an output row. A column that is never set is copied, or else null. */
    public abstract void emit();

    /** Rejects the input row. */
    public abstract void fail(Throwable cause);
  }

  /** The rows that the statements may name. */
  public Map<String, Schema> variables() {
    Map<String, Schema> variables = new LinkedHashMap<>();
    if (input != null) {
      variables.put(Expression.ROW, input);
    }
    if (output != null) {
      variables.put(OUT, output);
    }
    return variables;
  }

  /** Returns the input column that an output column starts as, or null. */
  public @Nullable Column originOf(Column column) {
    int index = copy && input != null ? input.indexOf(column.name()) : -1;
    Column origin = input == null || index < 0 ? null : input.column(index);
    return origin != null && origin.type().kind() == column.type().kind() ? origin : null;
  }

  /** Whether an output column needs no conversion or check if the statements do not name it. */
  public boolean passesThrough(Column column) {
    Column origin = originOf(column);
    return origin == null
        ? !column.required()
        : origin.type().equals(column.type()) && (origin.required() || !column.required());
  }

  public void run(Rows rows) throws Exception {
    main.statements().run(rows);
  }
}
