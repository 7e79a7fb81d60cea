package io.millrace.migrate.talend.job;

import io.millrace.api.expression.Reference;
import io.millrace.migrate.Entries;
import io.millrace.migrate.talend.item.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds the helpers that give rows the columns and values that they had in Talend. */
public final class Shapes {

  /** A component that stands beside a node's own. */
  public record Helper(String id, Entries keys) {}

  private Shapes() {}

  public static Helper helper(Step step, String type, String suffix, @Nullable Flow from) {
    String id = step.job().claim(step.id() + suffix);
    step.helpers().add(id);
    Entries keys = step.job().add(id, type, step.node().x(), step.node().y());
    return new Helper(
        id, keys.set("from", from == null || from.link().isEmpty() ? null : from.link()));
  }

  /** Gives exactly these columns, by name. Those that the rows lack are null, or zero. */
  public static Flow project(Step step, Flow flow, List<Field> wanted) {
    return reshape(step, flow, wanted, Map.of(), null);
  }

  /**
   * The same, with Java for some of the columns.
   *
   * @param filter a condition for the rows to keep
   */
  public static Flow reshape(
      Step step, Flow flow, List<Field> wanted, Map<String, String> java, @Nullable String filter) {
    Map<String, String> values = new LinkedHashMap<>();
    List<Field> result = new ArrayList<>();
    for (Field field : wanted.isEmpty() ? flow.columns() : wanted) {
      Field own = Field.find(flow.columns(), field.name());
      values.put(
          field.name(),
          java.getOrDefault(field.name(), own == null ? field.unset() : Java.row(field.name())));
      result.add(own == null || java.containsKey(field.name()) ? field : own);
    }
    if (filter == null
        && values.entrySet().stream()
            .allMatch(value -> value.getValue().equals(Java.row(value.getKey())))) {
      if (Field.names(result).equals(flow.names())) {
        return flow;
      }
      Helper helper = helper(step, "FilterColumns", "Columns", flow);
      helper.keys().set("keep", Field.names(result));
      return new Flow(helper.id(), result);
    }
    Entries output = new Entries().set("filter", filter);
    columns(output, result, values, Map.of("row", flow.columns()));
    Helper helper = helper(step, "Map", "Values", flow);
    helper.keys().set("outputs", Map.of("main", output.toMap()));
    return new Flow(helper.id(), result);
  }

  /**
   * Writes the columns of a Map's output as briefly as they can be said.
   *
   * @param values Java, by column
   * @param inputs the columns of the row and of each lookup
   */
  public static void columns(
      Entries output,
      List<Field> fields,
      Map<String, String> values,
      Map<String, List<Field>> inputs) {
    Map<String, Object> columns = new LinkedHashMap<>();
    for (Field field : fields) {
      String java = values.getOrDefault(field.name(), field.unset());
      Reference plain = Java.reference(java);
      Field origin =
          plain == null
              ? null
              : Field.find(inputs.getOrDefault(plain.variable(), List.of()), plain.member());
      boolean same = origin != null && origin.declaration().equals(field.declaration());
      Entries column =
          new Entries().set("type", field.jobType()).when(field.isPrimitive(), "required");
      if (origin != null && origin.isPrimitive() && !field.isPrimitive()) {
        column.set("required", false);
      }
      boolean character = field.type().equals("Character") && !java.equals("null");
      columns.put(
          field.name(),
          same
              ? java
              : column
                  .set("value", character ? "Objects.toString(" + java + ", null)" : java)
                  .toMap());
    }
    List<String> row = Field.names(inputs.getOrDefault("row", List.of()));
    List<String> names = Field.names(fields);
    List<String> left = row.stream().filter(name -> !names.contains(name)).toList();
    List<String> kept = row.stream().filter(names::contains).toList();
    List<String> copied =
        kept.stream().filter(name -> Java.row(name).equals(columns.get(name))).toList();
    if (copied.size() > left.size() + 1 && names.subList(0, kept.size()).equals(kept)) {
      columns.keySet().removeAll(Set.copyOf(copied));
      output.set("allOf", List.of("row")).set("except", left);
    }
    output.set("columns", columns);
  }

  /** Makes the node's own schema of a flow, if anything reads it. */
  public static void give(Step step, Flow flow, Map<String, String> java) {
    give(step, flow, java, null);
  }

  /** The same, for the rows that meet a condition. */
  public static void give(Step step, Flow flow, Map<String, String> java, @Nullable String filter) {
    boolean read = step.readers().stream().anyMatch(link -> !link.connector().equals("REJECT"));
    Map<String, String> all = new HashMap<>(java);
    step.unfinished()
        .entrySet()
        .removeIf(column -> all.putIfAbsent(column.getKey().name(), column.getValue()) == null);
    step.output(read ? reshape(step, flow, step.node().columns(), all, filter) : flow);
  }

  /** Talend's outputs write the columns of their own schema, and hand their input on. */
  public static void prepareSink(Step step) {
    step.output("FLOW", step.input());
    step.passRowsOn();
    step.input(project(step, step.input(), step.node().columns()));
  }

  /** Converts the columns that a component gives in another type than Talend's. */
  public static Flow finished(Step step, Flow flow) {
    Map<String, String> java = new HashMap<>();
    step.unfinished().forEach((field, conversion) -> java.put(field.name(), conversion));
    List<Field> converted = List.copyOf(step.unfinished().keySet());
    step.unfinished().clear();
    return reshape(
        step,
        flow,
        flow.columns().stream()
            .map(field -> Objects.requireNonNullElse(Field.find(converted, field.name()), field))
            .toList(),
        java,
        null);
  }

  /** Unless its family has said otherwise, a REJECT link reads the component's rejects. */
  static void rejects(Step step) {
    if (!step.gives("REJECT")
        && step.readers().stream().anyMatch(link -> link.connector().equals("REJECT"))) {
      boolean source = !step.hasInput();
      List<Field> columns = new ArrayList<>();
      (source ? step.node().columns() : step.input().columns())
          .forEach(field -> columns.add(source ? field.asNullable() : field));
      for (String name :
          source
              ? List.of("errorCode", "errorMessage", "errorRecord")
              : List.of("errorCode", "errorMessage")) {
        columns.removeIf(field -> field.name().equals(name));
        columns.add(Field.of(name, "String"));
      }
      step.output(
          "REJECT",
          project(step, new Flow(step.id() + ".reject", columns), step.node().columns("REJECT")));
    }
  }
}
