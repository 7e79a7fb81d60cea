package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.item.XPaths;
import io.millrace.migrate.talend.job.DatePatterns;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Names;
import io.millrace.migrate.talend.job.Schemas;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import io.millrace.support.text.Template;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The tree of elements that Talend's XML and JSON writers keep in three tables. */
final class Tree {
  private final Step step;
  private final List<Leaf> leaves = new ArrayList<>();
  private final Map<String, String> namespaces = new LinkedHashMap<>();
  private final Set<String> arrays = new HashSet<>();
  private final String loop;

  /** A place with a column, or else with a fixed text. */
  private record Leaf(List<String> path, String column, String value, int order) {}

  Tree(Step step) {
    this.step = step;
    for (String table : List.of("ROOT", "GROUP", "LOOP")) {
      String element = "";
      for (Parameters.Row row : step.parameters().table(table)) {
        String name = row.get("PATH");
        String kind = row.get("ATTRIBUTE");
        element = kind.matches("attri|ns") ? element : name;
        if (kind.equals("ns")) {
          namespaces.put(name.isEmpty() ? "xmlns" : name, row.get("VALUE"));
        } else if (step.node().type().contains("JSON")
            && name.equals("class")
            && kind.equals("attri")) {
          arrays.add(row.get("VALUE").equals("array") ? element : "");
        } else if (!row.get("COLUMN").isEmpty() || !row.get("VALUE").isEmpty()) {
          String path = kind.equals("attri") ? element + "/@" + name : name;
          leaves.add(
              new Leaf(
                  XPaths.steps(path),
                  row.get("COLUMN"),
                  row.get("VALUE"),
                  row.get("ORDER").matches("\\d{1,9}") ? Integer.parseInt(row.get("ORDER")) : 0));
        }
      }
    }
    leaves.sort(Comparator.comparingInt(Leaf::order));
    loop = step.parameters().column("LOOP", "PATH").stream().findFirst().orElse("");
    if (loop.isEmpty()) {
      throw new Untranslatable("its tree has no loop element");
    }
  }

  /** Gives the input one column for each leaf, and returns those. */
  private List<Field> shapeInput(List<String> beside) {
    Names names = new Names();
    List<Field> fields = new ArrayList<>();
    Map<String, String> java = new HashMap<>();
    for (Leaf leaf : leaves) {
      Field own =
          leaf.column().isEmpty()
              ? Field.of("fixed", "String")
              : step.input().column(leaf.column());
      boolean formatted = DatePatterns.needsJava(own, false);
      Field field = (formatted ? own.asText() : own).named(names.claim(own.name()));
      fields.add(field);
      java.put(
          field.name(),
          leaf.column().isEmpty()
              ? Template.escape(Java.quote(leaf.value()))
              : formatted ? DatePatterns.format(step, own) : Java.row(leaf.column()));
    }
    List<Field> all = new ArrayList<>(fields);
    beside.stream()
        .filter(name -> Field.find(fields, name) == null)
        .forEach(name -> all.add(step.input().column(name)));
    step.input(Shapes.reshape(step, step.input(), all, java, null));
    return fields;
  }

  /** The columns that go on beside the document are no part of it. */
  void xml(List<String> beside, Supplier<Entries> component) {
    List<Field> fields = shapeInput(beside);
    Map<String, String> paths = new LinkedHashMap<>();
    for (int index = 0; index < leaves.size(); index++) {
      String relative = XPaths.relative(loop, String.join("/", leaves.get(index).path()));
      if (!relative.equals(fields.get(index).name())) {
        paths.put(fields.get(index).name(), relative);
      }
    }
    component
        .get()
        .set("columns", beside.isEmpty() ? null : Field.names(fields))
        .set("loop", loop)
        .set("paths", paths)
        .set("namespaces", namespaces)
        .when(step.is("CREATE_EMPTY_ELEMENT"), "nullAsEmpty")
        .set("patterns", Schemas.patterns(fields));
  }

  void json() {
    step.parameters().pass("COMPACT_FORMAT", "USE_SCIENTIFIC_NOTATION", "QUOTE_ALL_VALUES");
    Entries keys = step.transform("Map").set("dieOnError", true);
    if (!step.parameters().table("GROUPBYS").isEmpty()) {
      step.todo("it groups rows; use a WriteJsonField with groupBy");
    }
    if (leaves.isEmpty()) {
      throw new Untranslatable("its tree has no column");
    }
    String java = "toText(" + json(leaves, step.is("REMOVE_ROOT") ? 1 : 0) + ")";
    Entries output = new Entries();
    Shapes.columns(
        output, step.node().columns(), Map.of(step.parameters().get("JSONFIELD"), java), Map.of());
    keys.set("outputs", Map.of("main", output.toMap()));
    step.remark(
        "each JSON value has its column's type, and null is null; Talend went by way of XML, and guessed");
    step.output(new Flow(step.id(), step.node().columns()));
  }

  /**
   * Java for one element. The children of one of the class array are items, whatever their names.
   */
  private String json(List<Leaf> below, int depth) {
    List<String> path = below.get(0).path();
    if (below.stream().anyMatch(leaf -> leaf.path().size() <= depth)) {
      if (below.size() > 1) {
        step.todo(
            "its element "
                + String.join("/", path)
                + " has several values, or both a value and children");
      }
      return value(below.get(0));
    }
    boolean array = arrays.contains("/" + String.join("/", path.subList(0, depth)));
    StringJoiner members =
        new StringJoiner(",\n", array ? "JsonTree.array(\n" : "JsonTree.object(\n", ")");
    below.stream()
        .collect(
            Collectors.groupingBy(
                leaf -> leaf.path().get(depth), LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (name, own) ->
                members.add(
                    ((array ? "" : Template.escape(Java.quote(name)) + ", ") + json(own, depth + 1))
                        .indent(2)
                        .stripTrailing()));
    return members.toString();
  }

  private String value(Leaf leaf) {
    if (leaf.column().isEmpty()) {
      return Template.escape(Java.quote(leaf.value()));
    }
    Field field = step.input().column(leaf.column());
    String column = Java.row(field.name());
    if (field.isDate()) {
      return DatePatterns.format(step, field);
    }
    return step.is("QUOTE_ALL_VALUES") && !field.isText() ? "toText(" + column + ")" : column;
  }
}
