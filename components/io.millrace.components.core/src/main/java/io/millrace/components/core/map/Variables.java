package io.millrace.components.core.map;

import io.millrace.api.JobException;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.api.expression.Expression;
import io.millrace.api.expression.Frame;
import io.millrace.api.expression.Reference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A Map's {@code vars}. Those that carry their value from row to row come first in the schema, so
 * that every variable can read them.
 */
final class Variables {
  static final String NAME = "vars";

  private final List<Variable> inOrder = new ArrayList<>();
  private final List<Expression> initials = new ArrayList<>();
  private final Schema schema;

  private record Variable(Column column, Expression value) {}

  Variables(Map<String, MapRows.Variable> settings, Scope scope) {
    List<Column> columns = new ArrayList<>();
    for (Map.Entry<String, MapRows.Variable> entry : settings.entrySet()) {
      Expression initial = entry.getValue().initial();
      DataType type = entry.getValue().type();
      if (initial != null) {
        if (type == null) {
          scope.problem("a variable with an initial value needs a type", NAME, entry.getKey());
          type = DataType.OBJECT;
        }
        scope.declareConstant(initial, type);
        initials.add(initial);
        columns.add(Column.of(entry.getKey(), type));
      }
    }
    for (Map.Entry<String, MapRows.Variable> entry : settings.entrySet()) {
      MapRows.Variable variable = entry.getValue();
      scope.variables().put(NAME, new Schema(columns));
      Column column = Column.of(entry.getKey(), scope.declare(variable.value(), variable.type()));
      inOrder.add(new Variable(column.withName(NAME + "." + column.name()), variable.value()));
      if (variable.initial() == null) {
        columns.add(column);
      }
    }
    schema = new Schema(columns);
    if (!columns.isEmpty()) {
      scope.variables().put(NAME, schema);
    }
  }

  boolean carriesValues() {
    return !initials.isEmpty();
  }

  /** The carried variables' values before the first row. */
  Vector[] initialValues() {
    Vector[] values = new Vector[initials.size()];
    for (int i = 0; i < values.length; i++) {
      Frame frame = new Frame(1);
      values[i] = initials.get(i).evaluate(frame, schema.column(i));
      Frame.Failure failure = frame.failure(0);
      if (failure != null) {
        throw new JobException("the initial value of " + failure.message());
      }
    }
    return values;
  }

  /** The variables that some expressions read, themselves or through other variables. */
  Set<String> readBy(List<Expression> expressions) {
    Set<String> names = new HashSet<>();
    Deque<Expression> unread = new ArrayDeque<>(expressions);
    while (!unread.isEmpty()) {
      for (Reference reference : unread.pop().references()) {
        if (reference.variable().equals(NAME) && names.add(reference.member())) {
          for (Variable variable : inOrder) {
            if (nameOf(variable).equals(reference.member())) {
              unread.push(variable.value());
            }
          }
        }
      }
    }
    return names;
  }

  /**
   * Computes the variables and binds them in the frame.
   *
   * @param unmatched the rows that an inner join did not match, if there are any
   * @param forUnmatched the variables to compute for those too; others might fail on their nulls
   * @param carried the values that the row before left; if there are any, the frame has one row
   * @return the values to carry on
   */
  Vector[] compute(
      Rows rows, boolean @Nullable [] unmatched, Set<String> forUnmatched, Vector[] carried) {
    if (inOrder.isEmpty()) {
      return carried;
    }
    Vector[] values = Arrays.copyOf(carried, schema.size());
    for (Variable variable : inOrder) {
      bind(rows, values);
      int index = schema.indexOf(nameOf(variable));
      boolean[] skipped = forUnmatched.contains(nameOf(variable)) ? null : unmatched;
      if (skipped == null || index >= carried.length) {
        values[index] = rows.evaluate(variable.value(), variable.column(), skipped);
      }
    }
    bind(rows, values);
    return Arrays.copyOf(values, carried.length);
  }

  private void bind(Rows rows, Vector[] values) {
    Vector[] soFar = values.clone();
    int size = rows.frame().size();
    rows.frame()
        .bind(
            NAME,
            Batch.lazy(
                schema,
                size,
                index ->
                    soFar[index] != null
                        ? soFar[index]
                        : StoredColumns.nulls(schema.column(index).type(), size)));
  }

  private static String nameOf(Variable variable) {
    return variable.column().name().substring(NAME.length() + 1);
  }
}
