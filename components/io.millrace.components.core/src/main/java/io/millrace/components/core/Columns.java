package io.millrace.components.core;

import static java.util.Objects.requireNonNullElseGet;

import io.millrace.api.Planner;
import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.LongVector;
import io.millrace.api.data.Schema;
import io.millrace.api.data.Vector;
import io.millrace.components.core.keys.Keys;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What components that name columns in their settings have in common. */
public final class Columns {
  private Columns() {}

  public static int[] indexes(Schema schema, Collection<String> names) {
    int[] indexes = new int[names.size()];
    int next = 0;
    for (String name : names) {
      indexes[next++] = schema.indexOf(name);
    }
    return indexes;
  }

  /** Reports each name of a list setting that is unknown or repeated, and returns the others. */
  public static List<String> check(Planner planner, List<String> names, String setting) {
    List<String> valid = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      if (valid.contains(name)) {
        planner.problem("'" + name + "' is listed twice", setting, i);
      } else if (planner.column(planner.input(), name, setting, i) >= 0) {
        valid.add(name);
      }
    }
    return valid;
  }

  /** Reports the columns whose values cannot be told apart. */
  public static void checkComparable(Planner planner, List<String> names, Object... path) {
    for (String name : names) {
      if (!Keys.supports(planner.input().column(planner.input().indexOf(name)).type())) {
        planner.problem(
            "rows cannot be grouped by a document; extract a field of '" + name + "' first", path);
      }
    }
  }

  /** Returns the index of an input column of text; or reports it, and returns -1. */
  public static int text(Planner planner, String name, Object... path) {
    int index = planner.column(planner.input(), name, path);
    if (index >= 0 && planner.input().column(index).type().kind() != Kind.STRING) {
      planner.problem(
          "'"
              + name
              + "' is of type "
              + planner.input().column(index).type()
              + ", not text; convert it with a ConvertType first",
          path);
      return -1;
    }
    return index;
  }

  public static List<String> except(Schema schema, Collection<String> names) {
    List<String> others = schema.names();
    others.removeAll(names);
    return others;
  }

  /** Returns the columns at the given indexes, under another schema. */
  public static Batch pick(Batch rows, int[] indexes, Schema schema) {
    return Batch.lazy(schema, rows.size(), index -> rows.column(indexes[index]));
  }

  /** Returns the rows with each column for which there is a new vector replaced by that. */
  public static Batch replace(Batch rows, @Nullable Vector[] vectors, Schema schema) {
    return Batch.lazy(
        schema,
        rows.size(),
        index -> requireNonNullElseGet(vectors[index], () -> rows.column(index)));
  }

  /** A column of longs that counts up from {@code first}. */
  public static LongVector numbers(long first, int count) {
    long[] numbers = new long[count];
    for (int row = 0; row < count; row++) {
      numbers[row] = first + row;
    }
    return new LongVector(DataType.LONG, count, null, numbers);
  }
}
