package io.millrace.migrate.talend.item;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes a tMap of a tXMLMap. A node before it takes each document of an input apart, and one behind
 * it builds each document of an output.
 */
final class XmlMaps {
  /** How an expression names a place in a document, as in {@code [row1.body:/a/b]}. */
  private static final Pattern PLACE = Pattern.compile("\\[(\\w+\\.\\w+:/[^\\]]*)]");

  private final Design design;
  private final Node map;
  private final Set<String> read;

  /** The Java for each place that has become a column. */
  private final Map<String, String> places = new HashMap<>();

  private final List<Element> schemas = new ArrayList<>();
  private final List<String> todo = new ArrayList<>();

  private XmlMaps(Design design, Node map) {
    this.design = design;
    this.map = map;
    read =
        map.texts()
            .flatMap(text -> PLACE.matcher(text).results())
            .map(place -> place.group(1))
            .collect(Collectors.toSet());
  }

  static void rewrite(Design design, Node node) {
    XmlMaps maps = new XmlMaps(design, node);
    List<Element> tables = new ArrayList<>();
    node.data().all("inputTrees").forEach(tree -> tables.add(maps.input(tree)));
    node.data()
        .all("varTables")
        .forEach(tree -> tables.add(table("varTables", tree, entries(tree))));
    node.data().all("outputTrees").forEach(tree -> tables.add(maps.output(tree)));
    Element data =
        Element.of("nodeData")
            .withChildren(tables)
            .map(
                text ->
                    PLACE
                        .matcher(text)
                        .replaceAll(
                            place ->
                                Matcher.quoteReplacement(
                                    maps.places.getOrDefault(place.group(1), place.group()))));
    design.put(
        node.as("tMap", Node.TODO, String.join("; ", maps.todo), "KEEP_ORDER_FOR_DOCUMENT", "false")
            .withData(data)
            .withSchemas(maps.schemas));
  }

  private static Element table(String kind, Element tree, List<Element> entries) {
    return new Element(
        kind,
        tree.attributes(),
        Stream.concat(entries.stream(), tree.all("globalMapKeysValues").stream()).toList());
  }

  private static Field field(Element node) {
    return Field.of(node.with("nullable", String.valueOf(!node.get("nullable").equals("false"))));
  }

  private static Element entry(Field field, String expression) {
    return field.toElement("mapperTableEntries").with("expression", expression);
  }

  private static List<Element> entries(Element tree) {
    return tree.all("nodes").stream()
        .filter(node -> node.children().isEmpty())
        .map(node -> entry(field(node), node.get("expression")))
        .toList();
  }

  private static List<Element> documents(Element tree) {
    return tree.all("nodes").stream().filter(node -> !node.children().isEmpty()).toList();
  }

  private static String path(Element node) {
    return node.get("xpath").replaceFirst("^[^:]*:", "");
  }

  private static boolean isNamespace(Element node) {
    return node.get("nodeType").equals("NAME_SPACE");
  }

  private static Stream<Element> below(Element document) {
    return document.descendants().skip(1);
  }

  private String loopOf(Element document) {
    List<String> loops =
        below(document).filter(node -> node.is("loop")).map(XmlMaps::path).toList();
    if (loops.size() > 1) {
      todo.add(
          "its document "
              + document.get("name")
              + " has several loops, and only the first is followed");
    }
    return loops.isEmpty() ? path(document.children().get(0)) : loops.get(0);
  }

  private static Field column(Element document, Element node, List<Field> others) {
    String name = document.get("name") + "_" + node.get("name").replaceAll("\\W", "_");
    while (Field.find(others, name) != null) {
      name += "_";
    }
    return field(node).named(name);
  }

  private Element input(Element tree) {
    String row = tree.get("name");
    List<Element> entries = new ArrayList<>(entries(tree));
    for (Element document : documents(tree)) {
      Link link =
          design.rowsInto(map).stream()
              .filter(one -> one.label().equals(row))
              .findFirst()
              .orElse(null);
      if (link == null) {
        continue;
      }
      String loop = loopOf(document);
      List<Field> columns = new ArrayList<>(design.columnsOf(link));
      List<List<String>> paths = new ArrayList<>();
      for (Element node : below(document).toList()) {
        if (read.contains(node.get("xpath")) || !node.get("expression").isBlank()) {
          Field column = column(document, node, columns);
          columns.add(column);
          entries.add(entry(column, node.get("expression")));
          paths.add(List.of(column.name(), '"' + XPaths.relative(loop, path(node)) + '"'));
          places.put(node.get("xpath"), row + "." + column.name());
        }
      }
      Node extract =
          new Blueprint("tExtractXMLField", map, "Read_" + row + "_" + document.get("name"))
              .set("XMLFIELD", document.get("name"))
              .set("LOOP_QUERY", '"' + loop + '"')
              .set("DIE_ON_ERROR", map.parameters().get("DIE_ON_ERROR"))
              .table("MAPPING", "SCHEMA_COLUMN QUERY", paths)
              .schema("FLOW", columns)
              .addTo(design);
      design.replace(link, link.asMain().between(link.source(), extract.name()));
      Link onward = Link.of(extract.name(), "FLOW", row, map.name());
      design.links().add(link.lookup() ? onward.asLookup() : onward);
    }
    return table("inputTables", tree, entries);
  }

  private Element output(Element tree) {
    String name = tree.get("name");
    List<Element> entries = new ArrayList<>(entries(tree));
    List<Field> plain = entries.stream().map(Field::of).toList();
    if (documents(tree).size() > 1) {
      todo.add("its output " + name + " has several documents, and only the first is built");
    }
    for (Element document : documents(tree).stream().limit(1).toList()) {
      Node write =
          write(tree, document, entries)
              .table("KEEP", "COLUMN", plain.stream().map(field -> List.of(field.name())).toList())
              .schema(name, map.columns(name))
              .addTo(design);
      for (Link link : design.outOf(map)) {
        if (link.carriesRows() && link.schema().equals(name)) {
          design.replace(link, link.between(write.name(), link.target()));
          design.links().add(Link.of(map.name(), name, name, write.name()));
        }
      }
    }
    schemas.add(Blueprint.metadata(name, entries.stream().map(Field::of).toList()));
    return table("outputTables", tree.with("isErrorRejectTable", tree.get("errorReject")), entries);
  }

  /** Adds an entry for each value of the document. */
  private Blueprint write(Element tree, Element document, List<Element> entries) {
    List<List<String>> leaves = new ArrayList<>();
    List<List<String>> groups = new ArrayList<>();
    for (Element node : below(document).toList()) {
      String order = String.valueOf(leaves.size());
      if (isNamespace(node)) {
        leaves.add(
            List.of(
                node.get("name").replace("(default)", ""),
                "",
                node.get("defaultValue"),
                "ns",
                order));
      } else if (!node.get("expression").isBlank() || node.children().isEmpty()) {
        Field stated = column(document, node, entries.stream().map(Field::of).toList());
        // Talend writes any value into an element of the type String.
        String java =
            node.get("expression").isBlank() || !stated.isText()
                ? node.get("expression")
                : "Objects.toString(" + node.get("expression").strip() + ", null)";
        entries.add(entry(stated, java));
        leaves.add(List.of(path(node), stated.name(), "", "branch", order));
        if (node.is("aggregate")) {
          groups.add(List.of(stated.name()));
        }
      }
    }
    String loop = loopOf(document);
    if (tree.is("allInOne") && groups.isEmpty() && loop.lastIndexOf('/') > 0) {
      entries.add(entry(Field.of("allInOne", "Boolean"), "true"));
      groups.add(List.of("allInOne"));
    }
    return new Blueprint("tWriteXMLField", map, "Write_" + tree.get("name"))
        .set("XMLFIELD", document.get("name"))
        .set(
            "CREATE_EMPTY_ELEMENT", String.valueOf(!tree.get("enableEmptyElement").equals("false")))
        .table("ROOT", "PATH COLUMN VALUE ATTRIBUTE ORDER", leaves)
        .table("LOOP", "PATH", List.of(List.of(loop)))
        .table("GROUPBYS", "INPUT_COLUMN", groups);
  }
}
