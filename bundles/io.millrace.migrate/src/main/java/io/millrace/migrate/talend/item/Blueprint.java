package io.millrace.migrate.talend.item;

import java.util.ArrayList;
import java.util.List;

/** A node that Talend's job did not have, and that a rewrite puts beside one that it had. */
final class Blueprint {
  private final Element node;
  private final List<Element> children = new ArrayList<>();

  /** Its ID is made of the other's and the suffix. */
  Blueprint(String type, Node beside, String suffix) {
    node =
        Element.of("node", "componentName", type, "posX", "" + beside.x(), "posY", "" + beside.y());
    set("UNIQUE_NAME", beside.name() + suffix).set(Node.BESIDE, beside.name());
  }

  Blueprint set(String name, String value) {
    children.add(Parameters.setting(name, value));
    return this;
  }

  /** Each row has a cell for each word of the heading. */
  Blueprint table(String name, String heading, List<List<String>> rows) {
    String[] columns = heading.split(" ", -1);
    List<Element> cells = new ArrayList<>();
    for (List<String> row : rows) {
      for (int index = 0; index < columns.length; index++) {
        cells.add(
            Element.of("elementValue", "elementRef", columns[index], "value", row.get(index)));
      }
    }
    return add(Parameters.setting(name, "").withChildren(cells));
  }

  Blueprint schema(String name, List<Field> fields) {
    return add(metadata(name, fields));
  }

  static Element metadata(String name, List<Field> fields) {
    return Element.of("metadata", "connector", "FLOW", "name", name)
        .withChildren(fields.stream().map(field -> field.toElement("column")).toList());
  }

  Blueprint add(Element child) {
    children.add(child);
    return this;
  }

  Node addTo(Design design) {
    Node made = new Node(node.withChildren(children));
    design.put(made);
    return made;
  }
}
