package io.millrace.migrate.talend.item;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A component of a Talend job. */
public final class Node {
  /** The setting in which a rewrite names the node that a new one belongs to. */
  public static final String BESIDE = "millrace.beside";

  /** The setting in which a rewrite says what it could not do. */
  public static final String TODO = "millrace.todo";

  private final Element element;
  private final Parameters parameters;
  private final String name;
  private final String type;
  private final boolean active;

  Node(Element element) {
    this.element = element;
    parameters = new Parameters(element);
    name = parameters.get("UNIQUE_NAME");
    type = element.get("componentName");
    active = parameters.is("ACTIVATE", true);
  }

  /** A copy whose texts have gone through a function, under another name and in another place. */
  Node copy(
      UnaryOperator<String> change, String otherName, String otherType, boolean on, int down) {
    return new Node(element.map(change).with("posY", String.valueOf(y() + down)))
        .as(otherType, "UNIQUE_NAME", otherName, "ACTIVATE", String.valueOf(on && active));
  }

  /** A copy of another type, with each setting's name followed by its new value. */
  Node as(String otherType, String... settings) {
    List<Element> children = new ArrayList<>();
    for (int index = 0; index < settings.length; index += 2) {
      children.add(Parameters.setting(settings[index], settings[index + 1]));
    }
    children.addAll(element.children());
    return new Node(element.with("componentName", otherType).withChildren(children));
  }

  Node inPlaceOf(Node other) {
    return new Node(element.with("posX", "" + other.x()).with("posY", "" + other.y()))
        .as(type, "UNIQUE_NAME", other.name);
  }

  Node withData(Element data) {
    return replace("nodeData", List.of(data));
  }

  Node withSchemas(List<Element> schemas) {
    return replace("metadata", schemas);
  }

  private Node replace(String kind, List<Element> others) {
    return new Node(
        element.withChildren(
            Stream.concat(
                    element.children().stream().filter(child -> !child.name().equals(kind)),
                    others.stream())
                .toList()));
  }

  /** What links and the keys of globalMap call it. */
  public String name() {
    return name;
  }

  public String type() {
    return type;
  }

  public boolean isActive() {
    return active;
  }

  public int x() {
    return element.number("posX");
  }

  public int y() {
    return element.number("posY");
  }

  public Parameters parameters() {
    return parameters;
  }

  /** All of its settings and expressions. */
  public Stream<String> texts() {
    return element
        .descendants()
        .flatMap(one -> Stream.of("value", "expression", "expressionFilter").map(one::get));
  }

  /** A tMap's tables. */
  public Element data() {
    return element.first("nodeData");
  }

  /** The node's main schema. */
  public List<Field> columns() {
    return columns("FLOW");
  }

  /** The schema of a name, or else of a connector. */
  public List<Field> columns(String schema) {
    List<Element> all = element.all("metadata");
    return Stream.concat(
            all.stream().filter(one -> one.get("name").equals(schema)),
            all.stream().filter(one -> one.get("connector").equals(schema)))
        .findFirst()
        .orElse(schema.equals("FLOW") ? element.first("metadata") : Element.NONE)
        .all("column")
        .stream()
        .map(Field::of)
        .toList();
  }
}
