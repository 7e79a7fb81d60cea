package io.millrace.components.formats.tree;

import io.millrace.api.data.Column;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.components.formats.fields.TextTable;
import io.millrace.support.text.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which nodes of a document are records, and where each column is from there. Threads share it. */
public final class Selection {
  private final Language language;
  private final Options options;
  private final Schema schema;
  private final List<Step> loop;
  private final TreePath[] paths;

  /** The columns that are found in one pass over a record's children, by the child's name. */
  private final Map<String, Integer> fields = new HashMap<>();

  private final int[] others;
  private final List<Integer> outer = new ArrayList<>();
  private final Set<String> passedNames = new HashSet<>();
  private final Set<String> wholeNames = new HashSet<>();
  private boolean keepsAll;

  /** Whether each column's path has found anything. Threads only ever set a flag. */
  private final boolean[] found;

  private boolean hasRecords;

  /**
   * What to select.
   *
   * @param loop null for the children of XML's root, or JSON's top-level values or their items
   */
  public record Options(
      @Nullable String loop, ManyMatches manyMatches, boolean trim, int maxMegabytes) {}

  public Selection(Language language, Schema schema, Options options) {
    this.language = language;
    this.schema = schema;
    this.options = options;
    loop = language.loop(options.loop);
    paths = schema.columns().stream().map(language::pathOf).toArray(TreePath[]::new);
    found = new boolean[paths.length];
    List<Integer> general = new ArrayList<>();
    for (int index = 0; index < paths.length; index++) {
      TreePath path = paths[index];
      if (!path.isField()
          || isList(index)
          || fields.putIfAbsent(path.steps().get(0).name(), index) != null) {
        general.add(index);
      }
      if (path.ups() > 0) {
        outer.add(index);
        keepFor(path);
      }
    }
    others = general.stream().mapToInt(Integer::intValue).toArray();
  }

  /** Notes what a path needs of the nodes around a record, which are otherwise let go. */
  private void keepFor(TreePath path) {
    List<Step> steps = path.steps();
    for (int index = 0; index < steps.size(); index++) {
      Step step = steps.get(index);
      if (step.axis() == Step.Axis.ATTRIBUTE) {
        return;
      }
      if (step.name() == null) {
        keepsAll |= index == 0;
        wholeNames.add(index == 0 ? "" : steps.get(index - 1).name());
        return;
      }
      passedNames.add(step.name());
      if (index == steps.size() - 1 || !step.filters().isEmpty()) {
        wholeNames.add(step.name());
        return;
      }
    }
    keepsAll |= path.result() != TreePath.Result.NAME;
  }

  boolean keeps(Node node) {
    return keepsAll || passedNames.contains(node.name);
  }

  boolean keepsWhole(Node node) {
    return keepsAll || wholeNames.contains(node.name);
  }

  List<Step> loop() {
    return loop;
  }

  public Options options() {
    return options;
  }

  public int width() {
    return paths.length;
  }

  Language language() {
    return language;
  }

  /**
   * Each column's key, if records are the top-level objects and all columns are plain values in
   * them.
   */
  public @Nullable Map<String, Integer> flatKeys() {
    return loop.equals(List.of(Step.ITEMS)) && others.length == 0 && !options.trim ? fields : null;
  }

  /** Whether any column needs the nodes around a record, which change while the parser goes on. */
  boolean looksAround() {
    return !outer.isEmpty();
  }

  private boolean isList(int column) {
    return schema.column(column).type().kind() == Kind.OBJECT;
  }

  /** Whether what is still to be read around a record can no longer give it a value. */
  boolean isSettled(Node record) {
    for (int column : outer) {
      TreePath path = paths[column];
      Node anchor = path.anchor(record);
      if (anchor != null && anchor.open && !isKnownEarly(column, record)) {
        return false;
      }
    }
    return true;
  }

  private boolean isKnownEarly(int column, Node record) {
    TreePath path = paths[column];
    if (path.steps().isEmpty() || path.steps().get(0).axis() == Step.Axis.ATTRIBUTE) {
      return !path.steps().isEmpty() || path.result() == TreePath.Result.NAME;
    }
    boolean wantsAll =
        path.result() == TreePath.Result.COUNT
            || (language.isXml() && (isList(column) || options.manyMatches == ManyMatches.LIST));
    if (wantsAll || path.plainNames() < path.steps().size()) {
      // JSON has each key once, so all is known when the last plain name's value is.
      return !language.isXml()
          && isClosed(
              new TreePath(path.ups(), path.steps().subList(0, path.plainNames()), path.result()),
              record);
    }
    return isClosed(path, record);
  }

  private static boolean isClosed(TreePath path, Node record) {
    List<Node> nodes = path.select(record);
    return !nodes.isEmpty() && !nodes.get(0).open;
  }

  /** Sets the fields of a table's last row. */
  public void fill(Node record, TextTable table) {
    sawRecord();
    for (Node child = record.first; child != null; child = child.next) {
      Integer column = fields.get(child.name);
      if (column != null && paths[column].steps().get(0).names(child)) {
        if (table.isSet(column)) {
          select(column, record, table);
        } else {
          sawColumn(column);
          set(column, child.value(), table);
        }
      }
    }
    for (int column : others) {
      select(column, record, table);
    }
  }

  public void sawRecord() {
    if (!hasRecords) {
      hasRecords = true;
    }
  }

  public void sawColumn(int column) {
    if (!found[column]) {
      found[column] = true;
    }
  }

  private void select(int column, Node record, TextTable table) {
    TreePath path = paths[column];
    List<Node> nodes = path.select(record);
    if (path.result() == TreePath.Result.COUNT) {
      sawColumn(column);
      table.set(column, Integer.toString(nodes.size()));
    } else if (!nodes.isEmpty()) {
      sawColumn(column);
      boolean many = nodes.size() > 1;
      if (isList(column) || (many && options.manyMatches == ManyMatches.LIST)) {
        boolean one = !many && !language.isXml() && isSingular(path);
        Stream<String> values =
            nodes.stream()
                .map(
                    node ->
                        path.result() == TreePath.Result.VALUE
                            ? Markup.jsonValue(node)
                            : Json.format(text(path, node)));
        table.set(column, values.collect(Collectors.joining(",", one ? "" : "[", one ? "" : "]")));
      } else if (many && options.manyMatches == ManyMatches.REJECT) {
        String message =
            nodes.size()
                + " values are found; narrow the column's source, loop over them, or set manyMatches";
        table.fail(new ValueException("MANY_MATCHES", message).in(schema.column(column)));
      } else {
        set(column, text(path, nodes.get(0)), table);
      }
    }
  }

  private static boolean isSingular(TreePath path) {
    return path.steps().stream()
        .allMatch(
            step ->
                step.name() != null
                    || (step.filters().size() == 1
                        && step.filters().get(0) instanceof Step.Range range
                        && range.equals(Step.Range.at(range.from()))));
  }

  private static @Nullable String text(TreePath path, Node node) {
    return switch (path.result()) {
      case NAME -> node.name;
      case MARKUP -> node.toString();
      case VALUE, COUNT -> node.value();
    };
  }

  private void set(int column, @Nullable String value, TextTable table) {
    if (value == null) {
      table.setNull(column);
    } else {
      table.set(column, options.trim ? value.strip() : value);
    }
  }

  /** Names the columns that no record had, since a misspelt path looks just so. */
  public void noteMissing(Consumer<String> notes) {
    for (int index = 0; hasRecords && index < found.length; index++) {
      Column column = schema.column(index);
      if (!found[index]) {
        notes.accept(
            "column "
                + column.name()
                + " is null throughout: no record has '"
                + column.sourceName()
                + "'");
      }
    }
  }
}
