package io.millrace.migrate.talend.family;

import io.millrace.api.expression.Reference;
import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.item.Element;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Link;
import io.millrace.migrate.talend.item.Reloads;
import io.millrace.migrate.talend.job.Conversions;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Rows;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** tMap. Its link names become those of a Map: row, vars and the lookups' IDs. */
final class Mapper {
  /** Counts the rows, so that those of join tables can be put back in order. */
  private static final String PLACE = "placeInInput";

  private final Step step;
  private final Element data;
  private final Map<String, List<Field>> inputs = new HashMap<>();
  private final Set<String> outerJoined = new HashSet<>();
  private final List<Element> outputs = new ArrayList<>();
  private boolean computes;
  private boolean joinsInner;

  private Mapper(Step step) {
    this.step = step;
    data = step.node().data();
  }

  static void register(Families families) {
    families.add("tMap", step -> new Mapper(step).translate());
  }

  private void translate() {
    step.parameters().pass("LKUP_PARALLELIZE", "ENABLE_AUTO_CONVERT_TYPE");
    step.input();
    if (data.all("inputTables").isEmpty()
        && data.all("outputTables").isEmpty()
        && !step.readers().isEmpty()) {
      throw new Untranslatable(
          "its tables are missing, or in the form of a release before 5; open and save the job in a later Talend");
    }
    Map<String, Link> lookups = new HashMap<>();
    step.links().stream().filter(Link::lookup).forEach(link -> lookups.put(link.label(), link));
    filterInput();
    inputs.put("row", step.input().columns());
    Entries keys = step.transform("Map");
    data.all("varTables").forEach(table -> step.rows().call(table.get("name"), "vars"));
    findOutputs();
    Map<String, Object> joins = new LinkedHashMap<>();
    for (Element table : data.all("inputTables")) {
      Link link = lookups.get(table.get("name"));
      if (link != null) {
        Flow flow = step.flowOf(link);
        if (joins.containsKey(flow.link())) {
          flow = new Flow(Shapes.helper(step, "Replicate", "Again", flow).id(), flow.columns());
        }
        joins.put(flow.link(), lookup(table, flow, link.connector().equals(Reloads.FOUND)));
      }
    }
    keys.set("lookups", joins).set("vars", variables()).set("outputs", writeOutputs());
    keys.when(step.parameters().is("DIE_ON_ERROR", true) && computes, "dieOnError");
  }

  private void filterInput() {
    for (Element table : data.all("inputTables")) {
      if (step.links().stream()
          .anyMatch(link -> !link.lookup() && link.label().equals(table.get("name")))) {
        step.rows().call(table.get("name"), "row");
        String filter = filter(table);
        if (filter != null) {
          Shapes.Helper helper = Shapes.helper(step, "FilterRow", "Filter", step.input());
          helper.keys().set("condition", filter).set("dieOnError", true);
          step.input(new Flow(helper.id(), step.input().columns()));
        }
      }
    }
  }

  /** Talend computes only the tables that a link takes. */
  private void findOutputs() {
    Set<String> linked = step.readers().stream().map(Link::schema).collect(Collectors.toSet());
    for (Element table : data.all("outputTables")) {
      String name = table.get("name");
      if (!linked.contains(linkOf(table))) {
        step.remark("the output " + name + " is left out, since no active component reads it");
      } else if (table.is("isErrorRejectTable")) {
        errors(table);
      } else {
        outputs.add(table);
      }
    }
  }

  /** A join table sends its rows down another table's link. */
  private static String linkOf(Element table) {
    return table.get(table.get("isJoinTableOf").isEmpty() ? "name" : "isJoinTableOf");
  }

  private void errors(Element table) {
    Map<String, String> values = new HashMap<>();
    List<Field> columns = step.node().columns(table.get("name"));
    columns.forEach(column -> values.put(column.name(), column.unset()));
    values.putAll(values(table, columns));
    values.put("errorMessage", "row.errorMessage");
    values.put("errorStackTrace", "row.errorCode + \": \" + row.errorMessage");
    step.output(
        table.get("name"),
        Shapes.reshape(
            step, new Flow(step.id() + ".reject", step.input().columns()), columns, values, null));
  }

  private Map<String, Object> lookup(Element table, Flow flow, boolean reloaded) {
    String name = flow.link().contains(".") ? table.get("name") : flow.link();
    step.rows().call(table.get("name"), name);
    inputs.put(name, flow.columns());
    Map<String, String> keys = new LinkedHashMap<>();
    boolean nulls = false;
    for (Element entry :
        table.get("matchingMode").equals("ALL_ROWS")
            ? List.<Element>of()
            : table.all("mapperTableEntries")) {
      String java = java(entry.get("expression"));
      if (!java.isEmpty()) {
        keys.put(entry.get("name"), converted(java, Field.of(entry)));
        nulls |= !Field.of(entry).isPrimitive();
      }
    }
    String match =
        switch (keys.isEmpty() ? "ALL_ROWS" : table.get("matchingMode")) {
          case "ALL_ROWS", "ALL_MATCHES" -> null;
          case "FIRST_MATCH" -> "first";
          case "", "UNIQUE_MATCH", "LAST_MATCH" -> "last";
          default -> throw new Untranslatable("the match model of " + name + " is not known");
        };
    if (reloaded) {
      String number = flow.names().get(flow.names().size() - 1);
      keys.put(number, Java.row(number));
    }
    String filter = filter(table);
    joinsInner |= table.is("innerJoin");
    if (!table.is("innerJoin")
        || outputs.stream().anyMatch(output -> output.is("rejectInnerJoin"))) {
      outerJoined.add(name);
    }
    return new Entries()
        .set("as", name.equals(flow.link()) ? null : name)
        .set("keys", keys)
        .set("join", table.is("innerJoin") ? "inner" : null)
        .set("match", match)
        .when(nulls, "matchNulls")
        .set("filter", filter)
        .when(filter != null && match != null, "filterAfterMatch")
        .toMap();
  }

  private Map<String, Object> variables() {
    List<Element> entries =
        data.all("varTables").stream()
            .flatMap(table -> table.all("mapperTableEntries").stream())
            .toList();
    Map<String, Object> variables = new LinkedHashMap<>();
    Set<String> readSoFar = new HashSet<>();
    for (Element entry : entries) {
      Field field = Field.of(entry);
      String java = java(entry.get("expression"));
      Reference.findAll(java).stream()
          .filter(one -> one.variable().equals("vars"))
          .forEach(one -> readSoFar.add(one.member()));
      variables.put(
          field.name(),
          new Entries()
              .set("type", field.jobType())
              .set("initial", readSoFar.contains(field.name()) ? field.unset() : null)
              .set("value", java.isEmpty() ? field.unset() : converted(java, field))
              .toMap());
      inputs.computeIfAbsent("vars", key -> new ArrayList<>()).add(field.asNullable());
    }
    if (outputs.stream().anyMatch(this::sharesItsLink)) {
      variables.put(
          PLACE,
          new Entries()
              .set("type", "long")
              .set("initial", "0L")
              .set("value", "vars." + PLACE + " + 1")
              .toMap());
    }
    return variables;
  }

  private boolean sharesItsLink(Element table) {
    return outputs.stream().filter(other -> linkOf(other).equals(linkOf(table))).count() > 1;
  }

  private Map<String, Object> writeOutputs() {
    Map<String, Object> written = new LinkedHashMap<>();
    Map<String, List<Flow>> byLink = new LinkedHashMap<>();
    for (Element table : outputs) {
      String own = table.get("name");
      String name =
          outputs.size() == 1 ? "main" : own.matches("reject|component") ? own + "Rows" : own;
      List<Field> columns = new ArrayList<>(step.node().columns(linkOf(table)));
      String takes = takes(table);
      // Talend does not even compile the expressions of a table that can get no row.
      boolean idle = takes == null && (table.is("reject") || table.is("rejectInnerJoin"));
      Map<String, String> values = idle ? new HashMap<>() : values(table, columns);
      Entries output =
          new Entries().set("takes", takes).set("filter", idle ? "false" : filter(table));
      carryAlong(linkOf(table), columns, values);
      if (sharesItsLink(table)) {
        columns.add(Field.of(PLACE, "Long"));
        values.put(PLACE, "vars." + PLACE);
      }
      Shapes.columns(output, columns, values, inputs);
      written.put(name, output.toMap());
      byLink
          .computeIfAbsent(linkOf(table), key -> new ArrayList<>())
          .add(new Flow(name.equals("main") ? step.id() : step.id() + "." + name, columns));
    }
    byLink.forEach(
        (link, flows) -> step.output(link, flows.size() == 1 ? flows.get(0) : unite(flows)));
    return written.isEmpty() ? Map.of("main", Map.of()) : written;
  }

  private @Nullable String takes(Element table) {
    boolean rest =
        table.is("reject")
            && outputs.stream()
                .allMatch(
                    other ->
                        other.is("reject") || other.is("rejectInnerJoin") || filter(other) != null);
    if (table.is("rejectInnerJoin") && joinsInner) {
      return rest ? "restAndUnmatched" : "unmatched";
    }
    return rest ? "rest" : null;
  }

  private Flow unite(List<Flow> flows) {
    List<Field> columns = flows.get(0).columns();
    Shapes.Helper unite = Shapes.helper(step, "Unite", "Tables", null);
    unite.keys().set("from", flows.stream().map(Flow::link).toList());
    Shapes.Helper sort = Shapes.helper(step, "SortRow", "InOrder", new Flow(unite.id(), columns));
    sort.keys().set("by", List.of(PLACE));
    return Shapes.project(
        step, new Flow(sort.id(), columns), columns.subList(0, columns.size() - 1));
  }

  private Map<String, String> values(Element table, List<Field> columns) {
    Map<String, String> values = new HashMap<>();
    for (Element entry : table.all("mapperTableEntries")) {
      String java = java(entry.get("expression"));
      Field column = Field.find(columns, entry.get("name"));
      if (!java.isEmpty() && column != null) {
        values.put(column.name(), converted(java, column));
      }
    }
    return values;
  }

  /** "Enable auto-conversion of types" converts an expression that is nothing but a column. */
  private String converted(String java, Field to) {
    Reference plain = step.is("ENABLE_AUTO_CONVERT_TYPE") ? Java.reference(java) : null;
    Field from =
        plain == null
            ? null
            : Field.find(inputs.getOrDefault(plain.variable(), List.of()), plain.member());
    if (from == null || from.jobType().equals(to.jobType())) {
      return java;
    }
    if (to.isText() ? from.isDate() : !to.isNumber() || !(from.isText() || from.isNumber())) {
      step.todo(
          "Talend converted " + java + " to " + to.type() + " by itself; write that conversion");
      return java;
    }
    return Conversions.java(java, to);
  }

  /** In Talend, the next component can still read the tMap's inputs. Here they must be columns. */
  private void carryAlong(String output, List<Field> columns, Map<String, String> values) {
    step.readers().stream()
        .filter(link -> link.schema().equals(output))
        .flatMap(link -> step.job().design().node(link.target()).texts())
        .flatMap(text -> Reference.findAll(text).stream())
        .filter(
            read ->
                step.links().stream()
                    .anyMatch(in -> in.carriesRows() && in.label().equals(read.variable())))
        .forEach(
            read -> {
              String java = step.values().java(Reference.spell(read.variable(), read.member()));
              Reference own = Java.reference(java);
              Field field =
                  own == null
                      ? null
                      : Field.find(inputs.getOrDefault(own.variable(), List.of()), own.member());
              if (field != null && values.putIfAbsent(Rows.carried(read), java) == null) {
                columns.add(field.named(Rows.carried(read)).asNullable());
              }
            });
  }

  private @Nullable String filter(Element table) {
    String java = table.is("activateExpressionFilter") ? java(table.get("expressionFilter")) : "";
    return java.isEmpty() ? null : java;
  }

  /** A primitive of a lookup that did not match is zero in Talend. */
  private String java(String expression) {
    String java = step.values().java(expression);
    computes |= !java.isEmpty() && Java.reference(java) == null;
    return Java.replace(
        java,
        reference -> {
          Field field =
              Field.find(inputs.getOrDefault(reference.variable(), List.of()), reference.member());
          return field != null && field.isPrimitive() && outerJoined.contains(reference.variable())
              ? "coalesce("
                  + Reference.spell(reference.variable(), reference.member())
                  + ", "
                  + field.unset()
                  + ")"
              : null;
        });
  }
}
