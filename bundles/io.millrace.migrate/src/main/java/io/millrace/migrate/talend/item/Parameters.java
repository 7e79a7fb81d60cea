package io.millrace.migrate.talend.item;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The settings of a node, a link or a job. It remembers which have been read. */
public final class Parameters {
  private final Map<String, Element> byName = new LinkedHashMap<>();
  private final Set<String> read = new HashSet<>();
  private final Set<String> computed = new LinkedHashSet<>();

  /** A row of a table, by its columns' names. */
  public record Row(Map<String, String> cells) {
    public String get(String column) {
      return cells.getOrDefault(column, "").strip();
    }

    public boolean is(String column) {
      return get(column).equals("true");
    }
  }

  Parameters(Element owner) {
    owner.all("elementParameter").forEach(one -> byName.putIfAbsent(one.get("name"), one));
  }

  static Element setting(String name, String value) {
    return Element.of(
        "elementParameter",
        "name",
        name,
        "value",
        value,
        "field",
        value.equals("true") ? "CHECK" : "TEXT");
  }

  /** The first of these settings that is not blank, or the empty string. */
  public String get(String... names) {
    read.addAll(List.of(names));
    return Stream.of(names)
        .map(name -> byName.getOrDefault(name, Element.NONE).get("value"))
        .filter(value -> !value.isBlank())
        .findFirst()
        .orElse("");
  }

  public boolean is(String name) {
    return is(name, false);
  }

  /** A switch that files of older versions lack. */
  public boolean is(String name, boolean unlessSet) {
    String value = get(name);
    if (!value.matches("|true|false")) {
      computed.add(name);
    }
    return value.isEmpty() ? unlessSet : value.equals("true");
  }

  /** Notes switches that change nothing here. */
  public void pass(String... names) {
    read.addAll(List.of(names));
  }

  /** Cells stand in one run, and a row starts where the first column comes round again. */
  public List<Row> table(String name) {
    List<Element> cells = byName.getOrDefault(name, Element.NONE).all("elementValue");
    List<Row> rows = new ArrayList<>();
    for (Element cell : cells) {
      if (cell.get("elementRef").equals(cells.get(0).get("elementRef"))) {
        rows.add(new Row(new LinkedHashMap<>()));
      }
      rows.get(rows.size() - 1).cells().put(cell.get("elementRef"), cell.get("value"));
    }
    return rows;
  }

  /** One column of a table. */
  public List<String> column(String table, String column) {
    return table(table).stream().map(row -> row.get(column)).toList();
  }

  /** The columns of the schema that are ticked in a table. */
  public List<String> ticked(String table, String column) {
    return table(table).stream()
        .filter(row -> row.is(column))
        .map(row -> row.get("SCHEMA_COLUMN"))
        .toList();
  }

  /**
   * The switches that were asked about, and that a "dynamic setting" has given Java for a value.
   */
  public Set<String> computedSwitches() {
    return computed;
  }

  /** The check boxes that are ticked, and that nobody has asked about. */
  public List<String> unreadSwitches() {
    return byName.values().stream()
        .filter(one -> one.get("field").equals("CHECK") && !one.get("value").matches("|false"))
        .filter(one -> !one.get("show").equals("false"))
        .map(one -> one.get("name"))
        .filter(name -> !read.contains(name))
        .toList();
  }
}
