package io.millrace.model.check;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Reference;
import io.millrace.model.Position;
import io.millrace.model.Problems;
import io.millrace.model.job.Mention;
import io.millrace.support.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Checks which columns an expression reads, and finds what it gives. */
final class ExpressionCheck {
  private static final Set<String> LITERALS = Set.of("true", "false", "null");

  private final Expression expression;
  private final IntFunction<Position> positions;
  private final Map<String, Schema> variables;
  private final @Nullable String unknownOrigin;
  private final Problems problems;

  /**
   * Prepares the check.
   *
   * @param unknownOrigin a source upstream whose columns only a run finds, if there is one
   */
  ExpressionCheck(
      Expression expression,
      IntFunction<Position> positions,
      Map<String, Schema> variables,
      @Nullable String unknownOrigin,
      Problems problems) {
    this.expression = expression;
    this.positions = positions;
    this.variables = variables;
    this.unknownOrigin = unknownOrigin;
    this.problems = problems;
  }

  /** Returns what the expression gives, or null if a mistake leaves that open. */
  @Nullable DataType run(@Nullable DataType declared) {
    int before = problems.count();
    String text = expression.text();
    Column meant = null;
    for (Reference reference : Mention.references(text)) {
      Column column = resolve(reference);
      if (reference.end() - reference.start() == text.strip().length()) {
        meant = column;
      }
    }
    checkLoneWord(text.strip());
    boolean sound = problems.count() == before;
    if (sound && declared == null && meant == null) {
      report(
          0,
          "only a plain column goes without a type; state one, as in {type: string, value: ...}");
    } else if (sound && declared != null && meant != null && !declared.accepts(meant.type())) {
      report(0, text.strip() + " is " + meant.type() + ", but " + declared + " is needed here");
    }
    return declared != null || meant == null ? declared : meant.type();
  }

  /** Checks only the columns, which is all that statements need before they are compiled. */
  void columns() {
    for (Reference reference : Mention.references(expression.text())) {
      resolve(reference);
    }
  }

  /** Returns the column that a reference names, or that it most likely stands for. */
  private @Nullable Column resolve(Reference reference) {
    Schema schema = variables.get(reference.variable());
    if (schema == null) {
      return resolveVariable(reference);
    }
    String name = reference.member();
    if (schema.indexOf(name) >= 0) {
      return schema.column(schema.indexOf(name));
    }
    if (unknownOrigin != null && schema.size() == 0) {
      report(
          reference.start(),
          "this reads "
              + Reference.spell(reference.variable(), name)
              + ", but "
              + Flow.needsSchema(unknownOrigin));
      return null;
    }
    List<String> names = schema.names();
    String nearest = Names.nearest(name, names);
    boolean needsBrackets = nearest != null && Reference.spell("", nearest).startsWith("[");
    report(
        Mention.memberOffset(expression.text(), reference),
        "'"
            + reference.variable()
            + "' has no column '"
            + name
            + "'"
            + (nearest != null && needsBrackets
                ? "; did you mean " + Reference.spell(reference.variable(), nearest) + "?"
                : Names.hint(name, names)));
    return nearest == null ? null : schema.column(schema.indexOf(nearest));
  }

  /** Most names before a dot are Java's. One that looks like a slip for a variable is reported. */
  private @Nullable Column resolveVariable(Reference reference) {
    String name = reference.variable();
    if (name.equals(Mention.CONTEXT) || name.equals(Mention.GLOBALS) || isLocal(name)) {
      return null;
    }
    String nearest = Names.nearest(name, variables.keySet());
    Schema schema = nearest == null ? null : variables.get(nearest);
    if (schema != null && schema.indexOf(reference.member()) >= 0) {
      report(reference.start(), "there is no '" + name + "' here; did you mean '" + nearest + "'?");
      return schema.column(schema.indexOf(reference.member()));
    }
    if (name.equals(Expression.ROW)) {
      List<String> readable = new ArrayList<>(variables.keySet());
      readable.addAll(List.of(Mention.CONTEXT, Mention.GLOBALS));
      report(reference.start(), "there is no 'row' here, only " + String.join(", ", readable));
    }
    return null;
  }

  /**
   * Whether the name also stands without a member, as where a lambda or a statement declares it.
   */
  private boolean isLocal(String name) {
    String text = expression.text();
    for (int at = 0; at < text.length(); at = Reference.endOfToken(text, at)) {
      int end = Reference.endOfToken(text, at);
      if (end - at == name.length()
          && text.startsWith(name, at)
          && !text.startsWith(".", end)
          && !text.startsWith("[", end)) {
        return true;
      }
    }
    return false;
  }

  /** {@code status: open} and {@code status: "open"} both give Java the bare word. */
  private void checkLoneWord(String word) {
    if (!Character.isJavaIdentifierStart(word.charAt(0))
        || Reference.endOfToken(word, 0) != word.length()
        || LITERALS.contains(word)
        || List.of("jobName", "projectName", "pid").contains(word)
        || variables.containsKey(word)) {
      return;
    }
    for (Map.Entry<String, Schema> variable : variables.entrySet()) {
      if (variable.getValue().indexOf(word) >= 0) {
        report(0, "this is Java; write " + variable.getKey() + "." + word + " for the column");
        return;
      }
    }
    report(0, "this is Java; write '\"" + word + "\"', with both kinds of quote, for the text");
  }

  private void report(int offset, String message) {
    problems.add(positions.apply(offset), message);
  }
}
