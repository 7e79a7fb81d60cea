package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Link;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.job.DatePatterns;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;

/**
 * Outputs in which each row is followed by its children from other flows. A Map spells each row,
 * and looks up the text of its children, which a Denormalize has joined by their key.
 */
final class MixedOutputs {
  private static final Field TEXT = Field.of("text", "String");

  private final Step step;
  private final List<Parameters.Row> kinds;
  private final Set<String> written = new HashSet<>();

  private MixedOutputs(Step step) {
    this.step = step;
    kinds = step.parameters().table("SCHEMAS");
  }

  static void write(Step step) {
    step.parameters().pass("BASED_ON_INPUT_SCHEMAS");
    step.input();
    MixedOutputs output = new MixedOutputs(step);
    List<Parameters.Row> roots = output.childrenOf("");
    if (roots.size() != 1) {
      throw new Untranslatable("it needs one schema without a parent");
    }
    step.input(new Flow(output.texts(roots.get(0), false), List.of(TEXT)));
    String lines = step.values().separator("ROWSEPARATOR");
    step.transform("FileOutputFullRow")
        .set("path", step.values().path("FILENAME", "FILE_NAME"))
        .set("encoding", Text.encoding(step, false))
        .set("lineSeparator", "\\n".equals(lines) ? null : lines)
        .when(step.is("DELETE_EMPTYFILE"), "skipIfEmpty");
    if (output.written.size() < output.kinds.size()) {
      step.todo("one of its schemas has a parent that is none of the others");
    }
    step.remark("its NB_LINE counts only the rows without a parent");
  }

  private List<Parameters.Row> childrenOf(String parent) {
    return kinds.stream().filter(kind -> name(kind, "PARENT_ROW").equals(parent)).toList();
  }

  private static String name(Parameters.Row kind, String setting) {
    return kind.get(setting).replace("\"", "").strip();
  }

  /** Adds the Map that gives each row's text with its children's, and returns its ID. */
  private String texts(Parameters.Row kind, boolean keyed) {
    String schema = name(kind, "SCHEMA");
    Link link =
        step.links().stream()
            .filter(
                one ->
                    one.carriesRows()
                        && (one.label().equals(schema) || one.schema().equals(schema)))
            .filter(one -> !written.contains(one.label()))
            .findFirst()
            .orElseThrow(() -> new Untranslatable("no link brings its schema " + schema));
    written.add(link.label());
    Flow rows = step.flowOf(link);
    StringBuilder text = new StringBuilder(line(kind, rows.columns(), step.node().columns(schema)));
    String lineEnd = step.values().java(step.parameters().get("ROWSEPARATOR"));
    Map<String, Object> lookups = new LinkedHashMap<>();
    for (Parameters.Row child : childrenOf(link.label())) {
      Shapes.Helper joined =
          Shapes.helper(step, "Denormalize", "Children", new Flow(texts(child, true), List.of()));
      joined
          .keys()
          .set("columns", List.of(TEXT.name()))
          .set("separator", step.values().of(step.parameters().get("ROWSEPARATOR")));
      lookups.put(joined.id(), Map.of("keys", Map.of("key", key(child, "PARENT_KEY_COLUMN"))));
      text.append(" + (%s.text == null ? \"\" : %s + %1$s.text)".formatted(joined.id(), lineEnd));
    }
    Entries columns =
        new Entries()
            .set("key", keyed ? column(key(kind, "KEY_COLUMN")) : null)
            .set(TEXT.name(), column(text.toString()));
    Shapes.Helper map = Shapes.helper(step, "Map", "Lines", rows);
    map.keys()
        .set("lookups", lookups)
        .set("outputs", Map.of("main", Map.of("columns", columns.toMap())));
    return map.id();
  }

  private static Map<String, Object> column(String java) {
    return new Entries().set("type", "string").set("value", java).toMap();
  }

  private static String key(Parameters.Row kind, String setting) {
    return "String.valueOf((Object) " + Java.row(name(kind, setting)) + ")";
  }

  private String line(Parameters.Row kind, List<Field> columns, List<Field> stated) {
    StringJoiner values = new StringJoiner(", ", "new Object[] {", "}");
    for (Field own : columns) {
      Field field = Objects.requireNonNullElse(Field.find(stated, own.name()), own);
      String value = Java.row(field.name());
      if (field.type().equals("byte[]")) {
        step.todo("its column " + field.name() + " is binary, and only text is written");
      }
      values.add(
          field.isDate()
              ? DatePatterns.format(step, field)
              : field.type().equals("BigDecimal") && field.precision() >= 0
                  ? "round(" + value + ", " + field.precision() + ")"
                  : value);
    }
    if (step.node().type().endsWith("Delimited")) {
      String separator =
          step.is("USEMULTISEPARATOR")
              ? kind.get("FIELD_SEPARATOR")
              : step.parameters().get("FIELDSEPARATOR");
      return "routines.RecordLines.delimited(%s, %s)"
          .formatted(step.values().java(separator), values);
    }
    String widths = step.values().java(name(kind, "PATTERN"));
    if (widths.split(",", -1).length < columns.size()) {
      step.todo(
          "the pattern of " + name(kind, "SCHEMA") + " has fewer widths than there are columns");
    }
    return "routines.RecordLines.positional(new int[] {%s}, %s, %s, %s, %s)"
        .formatted(
            widths,
            step.values().java(kind.get("PADDING_CHAR")),
            step.values().java(kind.get("ALIGN")),
            step.values().java(kind.get("KEEP")),
            values);
  }
}
