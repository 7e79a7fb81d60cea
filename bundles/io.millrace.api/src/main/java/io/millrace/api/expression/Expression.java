package io.millrace.api.expression;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A Java expression of a job file. In a running job it carries its generated code. */
public final class Expression {
  /** The variable for the input's row. */
  public static final String ROW = "row";

  /** What a condition gives: true or false, and never null. */
  public static final Column CONDITION = Column.of("condition", DataType.BOOLEAN).asRequired();

  /** The generated loop that computes an expression for each row of a batch. */
  public interface Code {
    void evaluate(Evaluation rows);
  }

  private final String text;
  private final List<Reference> references;
  private final @Nullable Code code;
  private final Script.@Nullable Code statements;

  /** An expression without code: one that is being checked, or a plain column reference. */
  public Expression(String text) {
    this(text, null);
  }

  public Expression(String text, @Nullable Code code) {
    this(text, code, null);
  }

  private Expression(String text, @Nullable Code code, Script.@Nullable Code statements) {
    this.statements = statements;
    this.text = text;
    this.references = Reference.findAll(text);
    this.code = code;
  }

  /** The main part of a {@link Script}, which carries the code of all its parts. */
  public static Expression ofStatements(String text, Script.Code statements) {
    return new Expression(text, null, statements);
  }

  Script.Code statements() {
    return requireNonNull(statements, "the component's plan did not declare this script");
  }

  public String text() {
    return text;
  }

  public List<Reference> references() {
    return references;
  }

  /** Returns the reference if the expression is nothing but a member of one of the variables. */
  public @Nullable Reference asReferenceTo(Set<String> variables) {
    if (references.size() != 1) {
      return null;
    }
    Reference only = references.get(0);
    return variables.contains(only.variable()) && only.end() - only.start() == text.strip().length()
        ? only
        : null;
  }

  /** Returns the column if the expression is nothing but a column of one of the variables. */
  public @Nullable Column asColumnOf(Map<String, Schema> variables) {
    Reference reference = asReferenceTo(variables.keySet());
    if (reference == null) {
      return null;
    }
    Schema schema = requireNonNull(variables.get(reference.variable()));
    int index = schema.indexOf(reference.member());
    return index < 0 ? null : schema.column(index);
  }

  /**
   * Computes the expression for each row of the frame. A row for which it throws, or gives what
   * does not fit the target, is marked as failed in the frame. The value of a failed row has no
   * meaning, and no code runs for one. A column of the target's type is returned as it is.
   */
  public Vector evaluate(Frame frame, Column target) {
    Reference reference = asReferenceTo(frame.variables());
    if (reference == null) {
      Evaluation rows = new Evaluation(this, frame, target);
      requireNonNull(code, "the component's plan did not declare this expression").evaluate(rows);
      return rows.result();
    }
    Batch batch = frame.batch(reference.variable());
    Vector column = batch.column(batch.schema().indexOf(reference.member()));
    if (column.type().equals(target.type()) && (column.nulls() == null || !target.required())) {
      return column;
    }
    Evaluation rows = new Evaluation(this, frame, target);
    while (rows.next()) {
      try {
        rows.set(column.get(rows.index()));
      } catch (ValueException e) {
        rows.fail(e);
      }
    }
    return rows.result();
  }

  /**
   * Computes a condition for a frame of one row.
   *
   * @param key names the condition in messages
   * @throws JobException if it throws or gives null
   */
  public boolean holds(String key, Frame frame) {
    return Boolean.TRUE.equals(valueOf(frame, CONDITION.withName(key)));
  }

  /**
   * Computes the expression for a frame of one row.
   *
   * @throws JobException if it throws, or gives what does not fit the target
   */
  public @Nullable Object valueOf(Frame frame, Column target) {
    Vector result = evaluate(frame, target);
    Frame.Failure failure = frame.failure(0);
    if (failure != null) {
      throw new JobException(failure.message());
    }
    return result.get(0);
  }

  @Override
  public String toString() {
    return text;
  }
}
