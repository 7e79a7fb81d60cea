package io.millrace.migrate.talend.item;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ELT components draw SQL. Each output becomes a tDBRow with the statement that was drawn. */
final class EltMaps {
  private final Node map;

  private EltMaps(Node map) {
    this.map = map;
  }

  /** A map that reads another's result is left as it is, to be marked. */
  static void rewrite(Design design, Node map) {
    List<Link> inputs = design.rowsInto(map);
    List<Link> outputs =
        design.outOf(map).stream()
            .filter(link -> link.carriesRows() && design.node(link.target()).isActive())
            .toList();
    if (outputs.isEmpty()
        || !inputs.stream().allMatch(link -> design.node(link.source()).type().endsWith("Input"))
        || !outputs.stream()
            .allMatch(link -> design.node(link.target()).type().endsWith("Output"))) {
      return;
    }
    String vendor = map.type().replaceFirst("^tELT(.*)Map$", "$1");
    for (Link link : outputs) {
      design.put(
          new EltMaps(map)
              .statement(
                  design.node(link.target()),
                  link,
                  "t" + (vendor.isEmpty() ? "JDBC" : vendor) + "Row"));
    }
    Set<String> gone =
        Stream.concat(Stream.of(map.name()), inputs.stream().map(Link::source))
            .collect(Collectors.toSet());
    String first = outputs.get(0).target();
    String last = outputs.get(outputs.size() - 1).target();
    design
        .links()
        .removeIf(
            link ->
                inputs.contains(link) || (link.carriesRows() && link.source().equals(map.name())));
    // An input that another map reads too stays until that one is rewritten.
    gone.removeIf(name -> design.outOf(design.node(name)).stream().anyMatch(Link::carriesRows));
    design
        .links()
        .replaceAll(
            link ->
                link.between(
                    gone.contains(link.source()) ? last : link.source(),
                    gone.contains(link.target()) ? first : link.target()));
    gone.forEach(name -> design.remove(design.node(name)));
    for (int index = 1; index < outputs.size(); index++) {
      design
          .links()
          .add(
              Link.of(
                  outputs.get(index - 1).target(),
                  "COMPONENT_OK",
                  "",
                  outputs.get(index).target()));
    }
  }

  private Node statement(Node output, Link link, String type) {
    Parameters own = output.parameters();
    String table =
        own.is("USE_DIFFERENT_TABLE")
            ? "\" + " + own.get("DIFFERENT_TABLE_NAME") + " + \""
            : text(link.label());
    Element drawn =
        map.data().all("OutputTables").stream()
            .filter(one -> one.get("name").equals(link.schema()))
            .findFirst()
            .orElse(Element.NONE);
    List<String> values =
        drawn.all("DBMapperTableEntries").stream()
            .map(
                entry -> entry.get("expression").isBlank() ? "NULL" : text(entry.get("expression")))
            .toList();
    List<String> columns = output.columns().stream().map(Field::stored).toList();
    String rest = from() + conditions(drawn);
    String where =
        own.get("WHERE_CLAUSE").replace("\"", "").isBlank()
            ? ""
            : "\" + " + own.get("WHERE_CLAUSE") + " + \"";
    String sql =
        switch (own.get("DATA_ACTION")) {
          case "UPDATE" ->
              "UPDATE "
                  + table
                  + " SET "
                  + IntStream.range(0, Math.min(columns.size(), values.size()))
                      .mapToObj(
                          index ->
                              columns.get(index) + " = (SELECT " + values.get(index) + rest + ")")
                      .collect(Collectors.joining(",\\n"))
                  + (where.isEmpty() ? "" : "\\nWHERE " + where);
          case "DELETE" ->
              "DELETE FROM "
                  + table
                  + " WHERE EXISTS (SELECT "
                  + String.join(", ", values)
                  + rest
                  + ")"
                  + (where.isEmpty() ? "" : " AND " + where);
          default ->
              "INSERT INTO "
                  + table
                  + " ("
                  + String.join(", ", columns)
                  + ")\\nSELECT "
                  + String.join(", ", values)
                  + rest;
        };
    boolean empties = own.get("TABLE_ACTION").matches("CLEAR|TRUNCATE");
    boolean whole =
        own.get("DATA_ACTION").matches("|INSERT|UPDATE|DELETE")
            && (empties || own.get("TABLE_ACTION").matches("|NONE"))
            && own.unreadSwitches().stream().noneMatch(name -> name.startsWith("USE_"))
            && !values.isEmpty()
            && !rest.contains(" ORACLE ");
    return map.as(
            type,
            "QUERY",
            '"' + (empties ? "DELETE FROM " + table + ";\\n" : "") + sql + '"',
            "DIE_ON_ERROR",
            "true",
            Node.TODO,
            whole ? "" : "the ELT output has an action, an option or a join that this SQL lacks")
        .withSchemas(List.of())
        .inPlaceOf(output);
  }

  /** Talend pastes what was typed into a literal, and the value of each context parameter in it. */
  private static String text(String typed) {
    return typed
        .strip()
        .replaceAll("\r?\n", "\\\\n")
        .replaceAll("(?<!\\\\)\"", "\\\\\"")
        .replaceAll("\\bcontext\\.\\w+", "\" + $0 + \"");
  }

  private String from() {
    StringBuilder from = new StringBuilder();
    for (Element table : map.data().all("InputTables")) {
      String join = table.get("joinType");
      String on = comparisons(table, true).collect(Collectors.joining(" AND "));
      from.append(
              from.isEmpty()
                  ? "\\nFROM "
                  : joins(table) ? "\\n" + join.replace('_', ' ') + " " : ", ")
          .append(text(table.get("tableName")))
          .append(table.get("alias").isEmpty() ? "" : " " + table.get("alias"))
          .append(on.isEmpty() ? "" : " ON " + on);
    }
    return from.toString();
  }

  private boolean joins(Element table) {
    return !table.get("joinType").matches("|NO_JOIN")
        && !table.equals(map.data().first("InputTables"));
  }

  private Stream<String> comparisons(Element table, boolean ofJoin) {
    return table.all("DBMapperTableEntries").stream()
        .filter(
            entry ->
                !entry.get("operator").isBlank() && (entry.is("join") && joins(table)) == ofJoin)
        .map(
            entry ->
                text(
                    table.get("name")
                        + "."
                        + entry.get("name")
                        + " "
                        + entry.get("operator")
                        + " "
                        + entry.get("expression")));
  }

  private String conditions(Element output) {
    String where =
        Stream.concat(
                map.data().all("InputTables").stream().flatMap(table -> comparisons(table, false)),
                clauses(output, "Custom(Where)?ConditionsEntries"))
            .collect(Collectors.joining(" AND "))
            .replaceAll("(?i)(^| AND )(?=(GROUP BY|ORDER BY|HAVING) )", " ")
            .replaceAll("(?i) AND (?=(AND|OR) )", " ");
    return (where.isEmpty() || where.startsWith(" ") ? where : "\\nWHERE " + where)
        + clauses(output, "CustomOtherConditionsEntries")
            .map(clause -> "\\n" + clause)
            .collect(Collectors.joining());
  }

  private static Stream<String> clauses(Element output, String kind) {
    return output.children().stream()
        .filter(entry -> entry.name().matches("(?i)" + kind) && !entry.get("expression").isBlank())
        .map(entry -> text(entry.get("expression")));
  }
}
