package io.millrace.migrate.talend.job;

import io.millrace.migrate.Entries;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Item;
import io.millrace.model.project.Project;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes Talend's schemas. */
public final class Schemas {
  private Schemas() {}

  /** Columns whose dates are never text. */
  public static Map<String, Object> plain(List<Field> fields) {
    Map<String, Object> schema = new LinkedHashMap<>();
    fields.forEach(field -> schema.put(field.name(), field.declaration()));
    return schema;
  }

  /**
   * Columns that are read from text.
   *
   * @param sources where each stands in a document
   */
  public static Map<String, Object> parsed(
      Step step, List<Field> fields, Map<String, String> sources) {
    Map<String, Object> schema = new LinkedHashMap<>();
    for (Field field : fields) {
      String source = sources.get(field.name());
      String type = readAs(step, field, true).declaration();
      Entries column =
          new Entries()
              .set("type", type)
              .set("pattern", DatePatterns.ofColumn(field, true))
              .set("source", field.name().equals(source) ? null : source);
      schema.put(field.name(), column.toMap().size() == 1 ? type : column.toMap());
    }
    return schema;
  }

  /** The columns of a query. */
  public static Object queried(Step step) {
    return stored(
        step,
        plain(step.node().columns().stream().map(field -> readAs(step, field, false)).toList()));
  }

  /** The column to read, where one of Talend's type would reject values that Talend took. */
  private static Field readAs(Step step, Field field, boolean fromText) {
    String column = Java.row(field.name());
    if (fromText && DatePatterns.needsJava(field, true)) {
      step.unfinished().put(field, DatePatterns.parse(step, field, field.name()));
      return field.asText();
    }
    if (field.type().matches(fromText ? "Float" : "Float|Double")) {
      String rounded = column + "." + field.jobType() + "Value()";
      step.unfinished().put(field, column + " == null ? null : " + rounded);
      return field.retyped(fromText ? "Double" : "BigDecimal").asNullable();
    }
    if (field.type().equals("Character")) {
      step.unfinished().put(field.asText(), "emptyToNull(left(" + column + ", 1))");
    }
    return field;
  }

  public static Object parsed(Step step) {
    return stored(step, parsed(step, step.node().columns(), Map.of()));
  }

  /** A source's schema, or the name of its file if it came from Talend's repository. */
  public static Object stored(Step step, Map<String, Object> schema) {
    if (schema.isEmpty()) {
      step.todo("it has no columns in Talend");
    }
    if (schema.isEmpty()
        || !step.runs()
        || !step.parameters().get("SCHEMA:SCHEMA_TYPE").equals("REPOSITORY")) {
      return schema;
    }
    String[] origin = step.parameters().get("SCHEMA:REPOSITORY_SCHEMA_TYPE").split(" - ", 2);
    String table = origin.length > 1 ? origin[1] : "metadata";
    step.job().shared().usage().add(origin[0], table);
    Item item = step.job().shared().item(origin[0]);
    String name = !table.equals("metadata") ? table : item == null ? step.id() : item.label();
    return step.job().shared().file(Project.SCHEMAS, name, schema);
  }

  /** The patterns by which a node writes its dates. */
  public static Map<String, String> patterns(Step step) {
    return patterns(
        step.node().columns().stream()
            .filter(
                field ->
                    step.input().columns().stream()
                        .anyMatch(own -> own.isDate() && own.name().equals(field.name())))
            .toList());
  }

  public static Map<String, String> patterns(List<Field> fields) {
    Map<String, String> patterns = new LinkedHashMap<>();
    fields.forEach(
        field ->
            patterns.compute(field.name(), (name, none) -> DatePatterns.ofColumn(field, false)));
    return patterns;
  }
}
