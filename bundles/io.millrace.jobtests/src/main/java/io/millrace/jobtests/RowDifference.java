package io.millrace.jobtests;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.model.edit.YamlWriter;
import io.millrace.runtime.report.Figures;
import io.millrace.support.text.Json;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Says how the rows that came differ from those that were expected, in time linear in both. */
final class RowDifference {
  private static final int MOST_SHOWN = 20;

  /**
   * A row of either side.
   *
   * @param cells equal exactly when the values are
   */
  private record Row(int number, List<@Nullable Object> cells, List<@Nullable String> texts) {}

  private final Schema schema;
  private final List<Row> expected;
  private final List<Row> actual;

  RowDifference(Schema schema, List<@Nullable Object[]> expected, List<@Nullable Object[]> actual) {
    this.schema = schema;
    this.expected = rows(expected);
    this.actual = rows(actual);
  }

  private List<Row> rows(List<@Nullable Object[]> values) {
    List<Row> rows = new ArrayList<>();
    for (@Nullable Object[] row : values) {
      List<@Nullable String> texts = Table.texts(row);
      List<@Nullable Object> cells = new ArrayList<>();
      for (int index = 0; index < row.length; index++) {
        String text = texts.get(index);
        Kind kind = schema.column(index).type().kind();
        boolean hasSpellings = text != null && (kind == Kind.DOCUMENT || kind == Kind.DECIMAL);
        cells.add(
            hasSpellings
                ? comparable(kind == Kind.DECIMAL ? row[index] : Json.parse(requireNonNull(text)))
                : text);
      }
      rows.add(new Row(rows.size() + 1, cells, texts));
    }
    return rows;
  }

  /** Neither a number's trailing zeros count, nor the order of a document's fields. */
  private static @Nullable Object comparable(@Nullable Object value) {
    if (value instanceof Number number) {
      return new BigDecimal(number.toString()).stripTrailingZeros();
    }
    if (value instanceof List<?> list) {
      return list.stream().map(RowDifference::comparable).toList();
    }
    if (value instanceof Map<?, ?> map) {
      Map<Object, @Nullable Object> fields = new HashMap<>();
      map.forEach((name, field) -> fields.put(name, comparable(field)));
      return fields;
    }
    return value;
  }

  /** Returns null if there is no difference. */
  @Nullable String describe(boolean anyOrder) {
    List<Row> missing = without(expected, actual);
    List<Row> extra = without(actual, expected);
    if (missing.isEmpty() && extra.isEmpty()) {
      return anyOrder ? null : describeOrder();
    }
    Map<Object, Deque<Row>> partners = new HashMap<>();
    extra.forEach(
        row -> partners.computeIfAbsent(identity(row), key -> new ArrayDeque<>()).add(row));
    Set<Row> unpaired = new LinkedHashSet<>(extra);
    List<String> entries = new ArrayList<>();
    int changed = 0;
    for (Row row : missing) {
      Row partner = partners.getOrDefault(identity(row), new ArrayDeque<>()).poll();
      entries.add(
          line('-', row) + (partner == null ? "" : line('+', partner) + changes(row, partner)));
      changed += unpaired.remove(partner) ? 1 : 0;
    }
    unpaired.forEach(row -> entries.add(line('+', row)));
    StringJoiner summary = new StringJoiner(", ");
    addCount(summary, changed, "changed");
    addCount(summary, missing.size() - changed, "missing");
    addCount(summary, unpaired.size(), "not expected");
    return summary
        + heading()
        + String.join("", entries.subList(0, Math.min(entries.size(), MOST_SHOWN)))
        + (entries.size() > MOST_SHOWN ? "\n  and " + (entries.size() - MOST_SHOWN) + " more" : "");
  }

  private static void addCount(StringJoiner summary, int rows, String what) {
    if (rows > 0) {
      summary.add(Figures.rows(rows) + " " + what);
    }
  }

  private @Nullable String describeOrder() {
    for (int index = 0; index < expected.size(); index++) {
      if (!expected.get(index).cells().equals(actual.get(index).cells())) {
        return "the rows come in another order; set anyOrder: true if that is fine"
            + heading()
            + line('-', expected.get(index))
            + line('+', actual.get(index));
      }
    }
    return null;
  }

  private static List<Row> without(List<Row> rows, List<Row> others) {
    Map<Object, Integer> left = new HashMap<>();
    others.forEach(row -> left.merge(row.cells(), 1, Integer::sum));
    List<Row> rest = new ArrayList<>();
    for (Row row : rows) {
      if (left.merge(row.cells(), -1, Integer::sum) < 0) {
        rest.add(row);
      }
    }
    return rest;
  }

  /** What makes two rows versions of one: their key, or without one, their first column. */
  private Object identity(Row row) {
    List<@Nullable Object> key = new ArrayList<>();
    for (int index = 0; index < schema.size(); index++) {
      if (schema.column(index).key()) {
        key.add(row.cells().get(index));
      }
    }
    return key.isEmpty() ? row.cells().subList(0, 1) : key;
  }

  private String changes(Row before, Row after) {
    StringJoiner names = new StringJoiner(", ", "   differs in ", "");
    for (int index = 0; index < schema.size(); index++) {
      if (!Objects.equals(before.cells().get(index), after.cells().get(index))) {
        names.add(schema.column(index).name());
      }
    }
    return names.toString();
  }

  private String heading() {
    return "\n  "
        + " ".repeat(numberWidth() + "- row : ".length())
        + YamlWriter.writeInline(schema.names());
  }

  private String line(char sign, Row row) {
    String number = Integer.toString(row.number());
    return "\n  "
        + sign
        + " row "
        + " ".repeat(numberWidth() - number.length())
        + number
        + ": "
        + YamlWriter.writeInline(row.texts());
  }

  private int numberWidth() {
    return Integer.toString(Math.max(expected.size(), actual.size())).length();
  }
}
