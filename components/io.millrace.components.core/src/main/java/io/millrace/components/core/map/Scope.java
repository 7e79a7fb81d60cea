package io.millrace.components.core.map;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.Planner;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Reference;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The variables that a Map's next expression may read. A Map is planned by the same code when it is
 * checked and when it is opened; only the first has a planner to tell.
 */
final class Scope {
  private final @Nullable Planner planner;
  private final Function<String, Schema> lookups;
  private final Map<String, Schema> variables = new LinkedHashMap<>();
  private final List<Reference> references = new ArrayList<>();

  private Scope(@Nullable Planner planner, Schema input, Function<String, Schema> lookups) {
    this.planner = planner;
    this.lookups = lookups;
    variables.put(Expression.ROW, input);
  }

  static Scope checking(Planner planner) {
    return new Scope(planner, planner.input(), planner::lookup);
  }

  static Scope running(Schema input, Function<String, Schema> lookups) {
    return new Scope(null, input, lookups);
  }

  Schema lookup(String link) {
    return lookups.apply(link);
  }

  /** The variables so far, in order. */
  Map<String, Schema> variables() {
    return variables;
  }

  /** Declares an expression, and returns the type that it gives. */
  DataType declare(Expression expression, @Nullable DataType type) {
    references.addAll(expression.references());
    if (planner != null) {
      return planner.expression(expression, type, new LinkedHashMap<>(variables));
    }
    return type != null ? type : requireNonNull(expression.asColumnOf(variables)).type();
  }

  /** Declares an expression that is computed before there is a row. */
  void declareConstant(Expression expression, DataType type) {
    if (planner != null) {
      planner.expression(expression, type, Map.of());
    }
  }

  /** Notes a column that is passed on without an expression of the job's. */
  void use(Reference reference) {
    references.add(reference);
  }

  /** The names of a variable's columns that anything so far reads. */
  Set<String> usedColumns(String variable) {
    Set<String> used = new HashSet<>();
    for (Reference reference : references) {
      if (reference.variable().equals(variable)) {
        used.add(reference.member());
      }
    }
    return used;
  }

  void problem(String message, Object... path) {
    if (planner == null) {
      throw new JobException(message);
    }
    planner.problem(message, path);
  }
}
