package io.millrace.components.ojai;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.support.document.DocumentMapping;
import io.millrace.support.document.ParentPath;
import io.millrace.support.text.Json;
import io.millrace.support.text.Names;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns a job's query into OJAI's JSON, which every driver reads. The job may put the operator
 * first, as OJAI does, or the field, as Talend does.
 */
final class QueryText {
  private static final List<String> COMPARISONS =
      List.of("$eq", "$ne", "$lt", "$le", "$gt", "$ge", "$in", "$notin", "$between");
  private static final List<String> OTHERS =
      List.of(
          "$and",
          "$or",
          "$exists",
          "$notexists",
          "$like",
          "$notlike",
          "$matches",
          "$notmatches",
          "$typeof",
          "$nottypeof",
          "$sizeof",
          "$elementAnd");
  private static final Map<String, String> ALIASES =
      Map.of("$lte", "$le", "$gte", "$ge", "$nin", "$notin");

  private final Schema schema;
  private final DocumentMapping mapping;
  private final Function<String, @Nullable Object> context;

  /** The fields that are compared as numbers, and may be stored as text. */
  private final List<List<String>> numbers = new ArrayList<>();

  /** Whether those are spelt as their {@link NumbersInText#standIn}s. */
  private boolean standIns;

  QueryText(Schema schema, DocumentMapping mapping, Function<String, @Nullable Object> context) {
    this.schema = schema;
    this.mapping = mapping;
    this.context = context;
  }

  /**
   * Returns null for a query that every document meets.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  @Nullable String toOjai(String query) {
    Object parsed = query.isBlank() ? Map.of() : Json.parse(strict(query));
    try {
      return Map.of().equals(parsed) ? null : Json.format(condition(parsed));
    } catch (ValueException e) {
      throw new IllegalArgumentException("in the query, " + e.getMessage(), e);
    }
  }

  /** Returns what must test the documents that {@link #toOjai} picks, or null if nothing must. */
  @Nullable NumbersInText recheck(String query) {
    standIns = true;
    String exact = toOjai(query);
    standIns = false;
    return exact == null || numbers.isEmpty() ? null : new NumbersInText(numbers, exact);
  }

  /** Puts in the quotes that people leave out. */
  private static String strict(String query) {
    JsonFactory lenient =
        JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES, JsonReadFeature.ALLOW_SINGLE_QUOTES)
            .build();
    StringWriter text = new StringWriter();
    try (JsonParser in = lenient.createParser(query);
        JsonGenerator out = lenient.createGenerator(text)) {
      while (in.nextToken() != null) {
        out.copyCurrentEventExact(in);
      }
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(
          "the query is not valid JSON (strings, and paths with dots, need quotes): "
              + e.getOriginalMessage(),
          e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private Object condition(@Nullable Object given) {
    List<Object> parts = new ArrayList<>();
    for (Map.Entry<?, ?> entry : fields("a condition", given).entrySet()) {
      String key = (String) entry.getKey();
      if (key.startsWith("$") && key.length() > 1) {
        parts.add(operatorFirst(operator(key), entry.getValue()));
      } else if (entry.getValue() instanceof Map<?, ?> tests && hasOperators(tests)) {
        tests.forEach((name, operand) -> parts.add(test(operator((String) name), key, operand)));
      } else {
        parts.add(test("$eq", key, entry.getValue()));
      }
    }
    return joined("$and", parts);
  }

  private static boolean hasOperators(Map<?, ?> tests) {
    return tests.keySet().stream()
        .anyMatch(key -> ((String) key).startsWith("$") && !QueryValues.isTag((String) key));
  }

  private static String operator(String name) {
    String operator = ALIASES.getOrDefault(name, name);
    if (!COMPARISONS.contains(operator) && !OTHERS.contains(operator)) {
      List<String> known = new ArrayList<>(COMPARISONS);
      known.addAll(OTHERS);
      throw new IllegalArgumentException(
          "'" + name + "' is not an operator" + Names.hint(name, known));
    }
    return operator;
  }

  private Object operatorFirst(String operator, @Nullable Object operand) {
    if (operator.equals("$and") || operator.equals("$or")) {
      return joined(operator, items(operator, operand).stream().map(this::condition).toList());
    }
    if (operator.endsWith("exists") && operand instanceof String path) {
      checkPath(path);
      return Map.of(operator, path);
    }
    List<Object> parts = new ArrayList<>();
    fields("what follows " + operator, operand)
        .forEach((path, value) -> parts.add(test(operator, (String) path, value)));
    return joined("$and", parts);
  }

  private Object test(String operator, String path, @Nullable Object operand) {
    checkPath(path);
    if (operator.endsWith("exists")) {
      if (!(operand instanceof Boolean wanted)) {
        throw new IllegalArgumentException(operator + " takes true or false");
      }
      return Map.of(wanted == operator.equals("$exists") ? "$exists" : "$notexists", path);
    }
    if (operator.equals("$elementAnd")) {
      QueryText inElement =
          new QueryText(Schema.EMPTY, DocumentMapping.forReading(Schema.EMPTY, Map.of()), context);
      return Map.of(
          operator,
          Map.of(path, items(operator, operand).stream().map(inElement::condition).toList()));
    }
    if (operator.equals("$and") || operator.equals("$or")) {
      throw new IllegalArgumentException(
          operator + " goes before its conditions, not under " + path);
    }
    Object value = QueryValues.bind(operand, context);
    if (COMPARISONS.contains(operator)) {
      return comparison(operator, path, value);
    }
    return Map.of(operator, Collections.singletonMap(path, QueryValues.tagged(value)));
  }

  /** A column's value may be stored in its own type or as text, and a null one is left out. */
  private Object comparison(String operator, String path, @Nullable Object value) {
    boolean negative = operator.equals("$ne") || operator.equals("$notin");
    boolean many = takesList(operator);
    if (value == null && (operator.equals("$eq") || negative) && !many) {
      return negative
          ? Map.of(
              "$and", List.of(Map.of("$exists", path), Map.of("$nottypeof", Map.of(path, "null"))))
          : Map.of(
              "$or", List.of(Map.of("$notexists", path), Map.of("$typeof", Map.of(path, "null"))));
    }
    List<?> given = many ? items(operator, value) : Collections.singletonList(value);
    if (operator.equals("$between")) {
      if (given.size() != 2) {
        throw new IllegalArgumentException("$between takes a list of two values");
      }
      if (!path.contains("[]")) {
        return joined(
            "$and",
            List.of(comparison("$ge", path, given.get(0)), comparison("$le", path, given.get(1))));
      }
    }
    boolean equality = operator.equals("$eq") || operator.equals("$in") || negative;
    if (path.equals(OjaiUrl.ID)) {
      return form(operator, path, given, item -> QueryValues.asId(item, equality));
    }
    Column column = columnAt(path);
    List<?> values = given.stream().map(item -> QueryValues.typed(item, column)).toList();
    String exact = many ? operator : QueryValues.operatorFor(values.get(0), operator);
    Kind kind = column.type().kind();
    // The texts of times sort as the times do. Those of numbers do not, and only a whole one has
    // one text.
    if (kind.isNumber() && !(equality && kind.isInteger())) {
      return ofNumbers(operator, path, mapping.path(schema.indexOf(column.name())), values);
    }
    Set<Object> forms = new LinkedHashSet<>();
    forms.add(form(exact, path, values, item -> QueryValues.asStored(item, exact)));
    if (kind.isTemporal() || (equality && kind != Kind.OBJECT)) {
      forms.add(form(operator, path, values, QueryValues::asText));
    }
    return joined(negative ? "$and" : "$or", List.copyOf(forms));
  }

  private Object ofNumbers(String operator, String path, List<String> names, List<?> values) {
    if (!numbers.contains(names)) {
      numbers.add(names);
    }
    if (standIns) {
      return form(
          operator, NumbersInText.standIn(numbers.indexOf(names)), values, QueryValues::tagged);
    }
    return joined(
        "$or",
        List.of(
            form(operator, path, values, QueryValues::tagged),
            Map.of("$typeof", Map.of(path, "string"))));
  }

  private static Object form(
      String operator, String path, List<?> values, UnaryOperator<@Nullable Object> spelling) {
    List<@Nullable Object> spelt = new ArrayList<>();
    values.forEach(value -> spelt.add(spelling.apply(value)));
    return Map.of(
        operator, Collections.singletonMap(path, takesList(operator) ? spelt : spelt.get(0)));
  }

  private static boolean takesList(String operator) {
    return operator.endsWith("in") || operator.equals("$between");
  }

  /** A field that no column reads may hold anything. */
  private Column columnAt(String path) {
    for (int index = 0; index < schema.size(); index++) {
      if (ParentPath.format(mapping.path(index)).equals(path)) {
        return schema.column(index);
      }
    }
    return Column.of(path, DataType.OBJECT);
  }

  /** A column's name in place of its field's path would quietly match nothing. */
  private void checkPath(String path) {
    int index = schema.indexOf(path);
    if (index >= 0 && !mapping.path(index).isEmpty() && mapping.columnAt(List.of(path)) < 0) {
      throw new IllegalArgumentException(
          "a query names fields, and the column "
              + path
              + " is the field \""
              + ParentPath.format(mapping.path(index))
              + "\"; write that, or \"`"
              + path
              + "`\" for a top-level field");
    }
  }

  private static Object joined(String operator, List<Object> parts) {
    return parts.size() == 1 ? parts.get(0) : Map.of(operator, parts);
  }

  private static Map<?, ?> fields(String what, @Nullable Object given) {
    if (given instanceof Map<?, ?> fields && !fields.isEmpty()) {
      return fields;
    }
    throw new IllegalArgumentException(
        what + " looks like {field: value}, not " + Json.format(given));
  }

  private static List<?> items(String operator, @Nullable Object given) {
    if (given instanceof List<?> items) {
      return items;
    }
    throw new IllegalArgumentException(operator + " takes a list, not " + Json.format(given));
  }
}
