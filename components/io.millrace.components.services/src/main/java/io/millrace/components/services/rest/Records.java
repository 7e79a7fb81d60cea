package io.millrace.components.services.rest;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Values;
import io.millrace.support.delimited.value.FieldParser;
import io.millrace.support.text.Json;
import io.millrace.support.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Makes rows of the records in a JSON answer. Threads may share one. */
final class Records {
  private final Schema schema;
  private final boolean whole;
  private final List<FieldParser> parsers = new ArrayList<>();
  private final Set<String> neverSet = ConcurrentHashMap.newKeySet();

  /** With {@code whole}, the schema's one column gets each record as it is. */
  Records(Schema schema, boolean whole) {
    this.schema = schema;
    this.whole = whole;
    for (Column column : schema.columns()) {
      parsers.add(FieldParser.of(column));
      neverSet.add(column.name());
    }
  }

  /** The columns that no record had a value for, which may be misspelt. */
  List<String> neverSet() {
    return schema.names().stream().filter(neverSet::contains).toList();
  }

  /** Returns the list at a path, or a lone record as a list of one. */
  static List<?> in(@Nullable Object json, @Nullable String path, Request request) {
    String field =
        requireNonNullElse(path, "").replaceFirst("^\\$\\.?", "").replaceFirst("\\[\\*]$", "");
    int dot = field.lastIndexOf('.');
    Object parent = field(json, dot < 0 ? "" : field.substring(0, dot));
    String last = field.substring(dot + 1);
    Object found = field(json, field);
    if (found == null
        && json != null
        && !(parent instanceof Map<?, ?> map && map.containsKey(last))) {
      List<String> names =
          parent instanceof Map<?, ?> map
              ? map.keySet().stream().map(String::valueOf).toList()
              : List.of();
      throw new JobException(
          "the answer to " + request + " has no field '" + field + "'" + Names.hint(last, names));
    }
    return found instanceof List<?> list ? list : found == null ? List.of() : List.of(found);
  }

  /**
   * Follows names and list indexes with dots between them. A name that has a dot itself comes
   * first.
   */
  static @Nullable Object field(@Nullable Object json, String path) {
    if (path.isEmpty()) {
      return json;
    }
    if (json instanceof Map<?, ?> map && map.containsKey(path)) {
      return map.get(path);
    }
    int dot = path.indexOf('.');
    String first = dot < 0 ? path : path.substring(0, dot);
    String rest = dot < 0 ? "" : path.substring(dot + 1);
    if (json instanceof List<?> list
        && first.matches("\\d{1,9}")
        && Integer.parseInt(first) < list.size()) {
      return field(list.get(Integer.parseInt(first)), rest);
    }
    if (json instanceof Map<?, ?> map) {
      return field(map.get(map.containsKey(first) ? first : spelling(map, first)), rest);
    }
    return null;
  }

  /**
   * Fails for an answer that has none of the columns, but a list of records in one of its fields.
   */
  static void refuseEnvelope(Map<?, ?> json, Schema schema, Request request) {
    for (Column column : schema.columns()) {
      String path = column.sourceName();
      if (json.containsKey(path) || json.containsKey(spelling(json, path.split("\\.", -1)[0]))) {
        return;
      }
    }
    for (Map.Entry<?, ?> field : json.entrySet()) {
      if (field.getValue() instanceof List<?> list
          && (list.isEmpty() || list.get(0) instanceof Map)) {
        throw new JobException(
            "the answer to "
                + request
                + " has none of the schema's columns; if the rows are in its list, set records: "
                + field.getKey());
      }
    }
  }

  /**
   * Fails if a field is missing, as it may be from a last page, and one of nearly its name is not.
   */
  static void refuseMisspelt(@Nullable Object json, String path, Request request) {
    int dot = path.lastIndexOf('.');
    String last = path.substring(dot + 1);
    if (!last.isEmpty()
        && field(json, path.substring(0, Math.max(0, dot))) instanceof Map<?, ?> parent) {
      // By its first letter, next_page is no slip for last_page or prev_page.
      List<String> names =
          parent.keySet().stream()
              .map(String::valueOf)
              .filter(name -> name.regionMatches(true, 0, last, 0, 1))
              .toList();
      if (!parent.containsKey(spelling(parent, last)) && Names.nearest(last, names) != null) {
        throw new JobException(
            "the answer to " + request + " has no field '" + path + "'" + Names.hint(last, names));
      }
    }
  }

  /** As with a file's header, case and the signs between words do not count. */
  private static String spelling(Map<?, ?> record, String name) {
    String folded = Names.fold(name);
    List<String> alike =
        record.keySet().stream()
            .map(String::valueOf)
            .filter(key -> Names.fold(key).equals(folded))
            .toList();
    return alike.size() == 1 ? alike.get(0) : name;
  }

  void emit(List<?> records, long before, String source, Output output) {
    BatchBuilder rows = new BatchBuilder(schema);
    for (int i = 0; i < records.size(); i++) {
      @Nullable Object[] values = new Object[schema.size()];
      ValueException fault = fill(values, records.get(i));
      if (fault == null) {
        rows.addRow(values);
      } else {
        output.rejectRecord(
            values,
            fault.code(),
            fault.getMessage(),
            Json.format(records.get(i)),
            source,
            before + i + 1);
      }
      if (rows.isFull() || (i == records.size() - 1 && rows.size() > 0)) {
        output.emit(rows.build());
      }
    }
  }

  /** Returns the record's first fault, and leaves null for each value that has one. */
  private @Nullable ValueException fill(@Nullable Object[] values, @Nullable Object record) {
    ValueException fault =
        record instanceof Map
            ? null
            : new ValueException(ValueException.INVALID, "the record is no JSON object");
    for (int index = 0; index < values.length; index++) {
      Column column = schema.column(index);
      try {
        Object value = whole ? record : field(record, column.sourceName());
        if (value != null) {
          neverSet.remove(column.name());
        }
        values[index] = fit(value, column, parsers.get(index));
      } catch (ValueException e) {
        fault = fault == null ? e.in(column) : fault;
      }
    }
    return fault;
  }

  private static @Nullable Object fit(@Nullable Object value, Column column, FieldParser parser) {
    boolean text = column.type().kind() == Kind.STRING;
    if (value == null || (!text && value.equals(""))) {
      if (column.required()) {
        throw ValueException.required();
      }
      return null;
    }
    if (value instanceof String string) {
      return parser.parse(string);
    }
    return Values.fit(column.type(), text ? Json.format(value) : value);
  }
}
