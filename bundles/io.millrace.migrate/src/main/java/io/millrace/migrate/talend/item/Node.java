package io.millrace.migrate.talend.item;

import io.millrace.api.expression.Reference;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A component of a Talend job. */
public final class Node {
  private final Element element;
  private final Parameters parameters;
  private final String name;
  private final String type;
  private final boolean active;
  private final int[] position;

  Node(Element element) {
    this.element = element;
    parameters = new Parameters(element);
    name = parameters.get("UNIQUE_NAME");
    type = element.get("componentName");
    active = parameters.is("ACTIVATE", true);
    position = new int[] {element.number("posX"), element.number("posY")};
  }

  /** A copy whose texts have gone through a function, under another name and in another place. */
  Node(
      Node original,
      UnaryOperator<String> change,
      String name,
      String type,
      boolean on,
      int... shift) {
    element = original.element.map(change);
    parameters = new Parameters(element);
    this.name = name;
    this.type = type;
    active = on && original.active;
    position = new int[] {original.x() + shift[0], original.y() + shift[1]};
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
    return position[0];
  }

  public int y() {
    return position[1];
  }

  public Parameters parameters() {
    return parameters;
  }

  /** Each {@code row.column} in any of its settings. */
  public Stream<Reference> references() {
    return references(element);
  }

  private static Stream<Reference> references(Element within) {
    return Stream.concat(
        Stream.of("value", "expression", "expressionFilter")
            .flatMap(name -> Reference.findAll(within.get(name)).stream()),
        within.children().stream().flatMap(Node::references));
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
