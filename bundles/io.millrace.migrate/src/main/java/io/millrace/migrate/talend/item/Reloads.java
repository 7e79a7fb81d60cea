package io.millrace.migrate.talend.item;

import static java.util.Objects.requireNonNull;

import io.millrace.api.expression.Reference;
import io.millrace.migrate.Untranslatable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts each lookup that a tMap reloads at each row into a loop over those rows. The tMap then joins
 * on the number of the iteration too.
 */
public final class Reloads {
  /** The type of the node that runs the loop. */
  public static final String LOOP = "tRowLoop";

  public static final String NUMBERED = "NUMBERED";
  public static final String FOUND = "FOUND";

  private final Design design;
  private Node map;

  private Reloads(Design design, Node map) {
    this.design = design;
    this.map = map;
  }

  static void rewrite(Design design, Node map) {
    Reloads reloads = new Reloads(design, map);
    List<Element> tables =
        map.data().all("inputTables").stream()
            .filter(
                table ->
                    table.get("lookupMode").contains("RELOAD")
                        && reloads.link(table) != null
                        && requireNonNull(reloads.link(table)).lookup())
            .toList();
    if (tables.isEmpty() || reloads.main() == null) {
      return;
    }
    if (design.downstreamOf(map).stream()
        .anyMatch(node -> design.downstreamOf(node).contains(node))) {
      throw new Untranslatable(
          "the rows of " + map.name() + " run in a circle; restore the file, or export it again");
    }
    Set<Node> writers = reloads.writersOf(tables);
    if (!writers.isEmpty()) {
      reloads.filterFirst();
      reloads.loopWhole(tables, writers);
      return;
    }
    for (Element table : tables) {
      reloads.joinEarlierFirst(table);
      reloads.filterFirst();
      reloads.loop(table, requireNonNull(reloads.link(table)));
    }
  }

  /** The nodes behind the map that write what these lookups read. */
  private Set<Node> writersOf(List<Element> tables) {
    List<Node> readers =
        tables.stream()
            .flatMap(table -> design.pathTo(requireNonNull(link(table))).stream())
            .map(link -> design.node(link.source()))
            .toList();
    return design.downstreamOf(map).stream()
        .filter(writer -> readers.stream().anyMatch(reader -> reads(reader, writer)))
        .collect(Collectors.toSet());
  }

  private static boolean reads(Node reader, Node writer) {
    String query = reader.parameters().get("QUERY").toLowerCase(Locale.ROOT);
    String table = writer.parameters().get("TABLE").replace("\"", "").toLowerCase(Locale.ROOT);
    String file = writer.parameters().get("FILENAME");
    if (writer.type().equals("tHashOutput")) {
      return reader.type().equals("tHashInput")
          && List.of(
                  writer.name(),
                  writer.parameters().is("LINK_WITH") ? writer.parameters().get("LIST") : "")
              .contains(reader.parameters().get("LIST"));
    }
    if (!writer.parameters().get("QUERY").isEmpty()) {
      return !query.isEmpty(); // Any statement may change what a query finds.
    }
    return table.isEmpty()
        ? !file.isEmpty() && file.equals(reader.parameters().get("FILENAME"))
        : Pattern.compile("(?<!\\w)" + Pattern.quote(table) + "(?!\\w)").matcher(query).find();
  }

  /**
   * A lookup can find what earlier rows wrote only if each row commits. So the map itself goes into
   * the loop, and a tUnite gathers each of its outputs that need not.
   */
  private void loopWhole(List<Element> tables, Set<Node> writers) {
    Link main = requireNonNull(main());
    List<Field> columns = design.columnsOf(main);
    List<Element> keys =
        tables.stream().flatMap(table -> table.all("globalMapKeysValues").stream()).toList();
    Blueprint loop = keyed(keys, "Rows");
    if (map.data().all("varTables").stream()
            .flatMap(Element::descendants)
            .anyMatch(entry -> entry.get("expression").contains("Var." + entry.get("name")))
        || writers.stream()
            .anyMatch(
                writer ->
                    !writer
                        .parameters()
                        .get("TABLE_ACTION")
                        .matches("|NONE|CREATE_IF_NOT_EXISTS?"))) {
      loop.set(
          Node.TODO,
          "each row is a subjob, so that a lookup finds what earlier rows wrote; take the table's action, and variables that count on, out of the loop");
    }
    Node each = loop.addTo(design);
    Node row =
        new Blueprint("tFixedFlowInput", map, "Row")
            .table(
                "VALUES",
                "SCHEMA_COLUMN VALUE",
                columns.stream()
                    .map(
                        field -> List.of(field.name(), Reference.spell(main.label(), field.name())))
                    .toList())
            .schema("FLOW", columns)
            .addTo(design);
    design.replace(main, main.between(main.source(), each.name()));
    design.links().add(Link.of(each.name(), "ITERATE", "", row.name()));
    design.links().add(Link.of(row.name(), "FLOW", main.label(), map.name()));
    gatherBehind(map, writers);
  }

  private void gatherBehind(Node node, Set<Node> writers) {
    for (Link link : design.outOf(node).stream().filter(Link::carriesRows).toList()) {
      Node target = design.node(link.target());
      if (!target.isActive()) {
        continue;
      }
      if (writers.contains(target) || !Collections.disjoint(design.downstreamOf(target), writers)) {
        gatherBehind(target, writers);
      } else {
        Node unite =
            new Blueprint("tUnite", target, "Rows")
                .schema("FLOW", design.columnsOf(link))
                .addTo(design);
        design.replace(link, link.between(node.name(), unite.name()));
        design.links().add(Link.of(unite.name(), "FLOW", link.label(), target.name()));
      }
    }
  }

  private Blueprint keyed(List<Element> keys, String suffix) {
    return new Blueprint(LOOP, map, suffix)
        .table(
            "KEYS",
            "KEY VALUE",
            keys.stream().map(key -> List.of(key.get("name"), key.get("expression"))).toList());
  }

  private @Nullable Link link(Element table) {
    return design.rowsInto(map).stream()
        .filter(link -> link.label().equals(table.get("name")))
        .findFirst()
        .orElse(null);
  }

  private @Nullable Link main() {
    return design.rowsInto(map).stream().filter(link -> !link.lookup()).findFirst().orElse(null);
  }

  /** Puts a node into the main flow, whose rows keep their name. */
  private void insert(Node node, String connector) {
    Link main = requireNonNull(main());
    design.replace(main, main.between(main.source(), node.name()));
    design.links().add(Link.of(node.name(), connector, main.label(), map.name()));
  }

  private void setTables(UnaryOperator<Stream<Element>> change) {
    map =
        map.withData(
            map.data().withChildren(change.apply(map.data().children().stream()).toList()));
    design.put(map);
  }

  private boolean isMain(Element table) {
    return table.name().equals("inputTables")
        && table.get("name").equals(requireNonNull(main()).label());
  }

  /** A row that the main table's filter drops reloads nothing. */
  private void filterFirst() {
    for (Element table : map.data().all("inputTables")) {
      if (isMain(table) && table.is("activateExpressionFilter")) {
        insert(
            new Blueprint("tFilterRow", map, "Filter")
                .set("USE_ADVANCED", "true")
                .set("ADVANCED_COND", table.get("expressionFilter"))
                .addTo(design),
            "FILTER");
        dropMainFilter();
      }
    }
  }

  private void dropMainFilter() {
    setTables(
        tables ->
            tables.map(
                table -> isMain(table) ? table.with("activateExpressionFilter", "false") : table));
  }

  /** Where the keys read earlier lookups, a Map of their own makes columns of those. */
  private void joinEarlierFirst(Element reloaded) {
    List<Element> earlier =
        map.data().all("inputTables").stream()
            .takeWhile(table -> !table.get("name").equals(reloaded.get("name")))
            .filter(table -> link(table) != null)
            .toList();
    Set<String> lookups =
        earlier.stream()
            .filter(table -> !isMain(table))
            .map(table -> table.get("name"))
            .collect(Collectors.toSet());
    if (reloaded.all("globalMapKeysValues").stream()
        .flatMap(key -> Reference.findAll(key.get("expression")).stream())
        .noneMatch(read -> lookups.contains(read.variable()))) {
      return;
    }
    List<Field> columns = new ArrayList<>();
    List<Element> entries = new ArrayList<>();
    for (Element table : earlier) {
      String row = table.get("name");
      for (Field field : design.columnsOf(requireNonNull(link(table)))) {
        Field column = isMain(table) ? field : field.named(carried(row, field.name()));
        columns.add(column);
        entries.add(
            column
                .toElement("mapperTableEntries")
                .with("expression", Reference.spell(row, field.name())));
      }
    }
    List<Element> tables = new ArrayList<>(earlier);
    tables.add(Element.of("outputTables", "name", "joined").withChildren(entries));
    Blueprint first =
        new Blueprint("tMap", map, "Before_" + reloaded.get("name"))
            .schema("joined", columns)
            .add(Element.of("nodeData").withChildren(tables));
    if (earlier.stream().anyMatch(table -> table.is("innerJoin"))
        && map.data().all("outputTables").stream().anyMatch(table -> table.is("rejectInnerJoin"))) {
      first.set(
          Node.TODO,
          "the rows that it does not match belong in the next Map's output for those; add an output that takes them, and a Unite");
    }
    Node node = first.addTo(design);
    for (Link link : design.rowsInto(map)) {
      if (lookups.contains(link.label())) {
        design.replace(link, link.between(link.source(), node.name()));
      }
    }
    insert(node, "joined");
    dropMainFilter();
  }

  /** The column in which a Map hands on a value of one of its inputs. */
  public static String carried(String row, String column) {
    return row + "_" + column;
  }

  private void loop(Element table, Link lookup) {
    String name = table.get("name");
    List<Field> columns = design.columnsOf(lookup);
    Node keep =
        new Blueprint("tHashOutput", design.node(lookup.source()), "Kept")
            .schema("FLOW", columns)
            .addTo(design);
    Node loop =
        keyed(table.all("globalMapKeysValues"), "Reload_" + name)
            .set("LIST", keep.name())
            .set("NUMBER", name + "Load")
            .set("CACHE", String.valueOf(table.get("lookupMode").startsWith("CACHE")))
            .schema(FOUND, columns)
            .addTo(design);
    design.links().add(Link.of(loop.name(), "ITERATE", "", design.headOf(lookup)));
    design.replace(lookup, lookup.asMain().between(lookup.source(), keep.name()));
    design.links().add(Link.of(loop.name(), FOUND, name, map.name()).asLookup());
    insert(loop, NUMBERED);
  }
}
