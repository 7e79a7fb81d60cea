package io.millrace.components.jdbc.sql;

import io.millrace.api.RunContext;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement or a piece of one, whose values are kept apart from its text. */
public record Sql(List<Part> parts) implements Serializable {
  /** Text or a value. */
  public sealed interface Part extends Serializable permits Text, QuestionMark, Named, Value {}

  /** Text that stands as it is. */
  public record Text(String text) implements Part {}

  /** A question mark that the user wrote, such as PostgreSQL's JSON operator. */
  public record QuestionMark() implements Part {}

  /** A {@code :name} that has no value yet. */
  public record Named(String name) implements Part {}

  /**
   * A value to bind.
   *
   * @param column what it is compared with; null for a user's parameter
   */
  public record Value(@Nullable Object value, @Nullable TableColumn column) implements Part {}

  public static Sql of(String text) {
    return new Sql(List.of(new Text(text)));
  }

  /** Compares a column with a value of its stored type. */
  public static Sql compare(
      String quotedColumn, String operator, TableColumn column, Object value) {
    return new Sql(
        List.of(new Text(quotedColumn + " " + operator + " "), new Value(value, column)));
  }

  /** Joins conditions, each in parentheses. A line break ends a comment in the user's text. */
  public static Sql join(String operator, List<Sql> conditions) {
    Sql joined = new Sql(List.of());
    for (Sql condition : conditions) {
      String before = joined.parts.isEmpty() ? "(" : " " + operator + " (";
      joined = joined.then(before).then(condition).then("\n)");
    }
    return joined;
  }

  public Sql then(String text) {
    return then(of(text));
  }

  public Sql then(Sql more) {
    List<Part> all = new ArrayList<>(parts);
    all.addAll(more.parts);
    return new Sql(all);
  }

  /** The names of the parameters that have no value yet, in order. */
  public List<String> names() {
    List<String> names = new ArrayList<>();
    for (Part part : parts) {
      if (part instanceof Named named) {
        names.add(named.name());
      }
    }
    return names;
  }

  /** Gives every {@code :name} the value of that context parameter. */
  public Sql bind(RunContext context) {
    List<Part> bound = new ArrayList<>();
    for (Part part : parts) {
      bound.add(
          part instanceof Named named ? new Value(context.contextValue(named.name()), null) : part);
    }
    return new Sql(bound);
  }

  public List<Value> values() {
    List<Value> values = new ArrayList<>();
    for (Part part : parts) {
      if (part instanceof Value value) {
        values.add(value);
      }
    }
    return values;
  }

  /**
   * The text to prepare.
   *
   * @param questionMark how the driver wants a question mark that is no parameter
   */
  public String text(String questionMark) {
    StringBuilder sql = new StringBuilder();
    for (Part part : parts) {
      sql.append(
          part instanceof Text text
              ? text.text()
              : part instanceof QuestionMark ? questionMark : "?");
    }
    return sql.toString();
  }
}
