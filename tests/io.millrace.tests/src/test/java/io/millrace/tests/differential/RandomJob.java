package io.millrace.tests.differential;

import io.millrace.testkit.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A random chain of components, and the SQL statements that give the same rows in the same order.
 */
final class RandomJob {
  private final Workspace workspace;
  private final Dice dice;
  private final StringBuilder yaml = new StringBuilder("job: random\ncomponents:\n");
  private final List<String> statements = new ArrayList<>();
  private final Relation result;
  private int names;

  RandomJob(Workspace workspace, long seed) {
    this.workspace = workspace;
    dice = new Dice(seed);
    Relation rows =
        source(dice.oneIn(12) ? dice.below(3) : 12_000, dice.pick(List.of(30, 600, 4000)));
    for (int steps = 2 + dice.below(3); steps > 0; steps--) {
      rows =
          switch (dice.below(7)) {
            case 0 -> filter(rows);
            case 1 -> sort(rows);
            case 2, 3 -> aggregate(rows);
            default -> new RandomMap(this, dice, rows).add();
          };
    }
    component("out", "type: FileOutputDelimited", "from: " + rows.link(), "path: out.csv");
    result = rows;
  }

  String yaml() {
    return yaml.toString();
  }

  List<String> statements() {
    return statements;
  }

  Relation result() {
    return result;
  }

  String newName(String prefix) {
    return prefix + names++;
  }

  void component(String id, String... settings) {
    yaml.append("  ").append(id).append(":\n").append(String.join("\n", settings).indent(4));
  }

  /** Adds a query as a table, and returns its name. */
  String table(String query) {
    String name = newName("q");
    statements.add("CREATE TABLE " + name + " AS " + query);
    return name;
  }

  Relation source(int rows, int spread) {
    String id = newName("t");
    List<Field> fields = new ArrayList<>(RandomTable.write(workspace, id, rows, spread, dice));
    String schema = join(fields, field -> field.name() + ": '" + field.type().declaration + "'");
    String columns = join(fields, field -> field.name() + ": '" + field.type().sql + "'");
    component(id, "type: FileInputDelimited", "path: " + id + "-*.csv", "schema: {" + schema + "}");
    String table =
        table(
            "FROM read_csv('%s', auto_detect = false, header = true, columns = {ord: 'BIGINT', %s})"
                .formatted(workspace.path(id) + "-*.csv", columns));
    return new Relation(id, table, fields, rows);
  }

  private Relation filter(Relation input) {
    String id = newName("filter");
    Formula condition =
        Formula.condition(
            input.fields().stream().map(field -> Formula.column("row", field)).toList(), dice);
    boolean negated = dice.oneIn(4);
    component(id, "type: FilterRow", "from: " + input.link(), "condition: " + condition.quoted());
    String table =
        table("FROM " + input.table() + " WHERE " + (negated ? "NOT " : "") + condition.sql());
    return new Relation(negated ? id + ".else" : id, table, input.fields(), input.rows());
  }

  private Relation sort(Relation input) {
    List<String> by = new ArrayList<>();
    for (Field field :
        dice.some(input.fields(type -> type != Field.Type.ROUNDED), 1 + dice.below(2))) {
      by.add(field.name() + (dice.oneIn(2) ? " desc" : ""));
    }
    if (by.isEmpty()) {
      return input;
    }
    String id = newName("sort");
    component(id, "type: SortRow", "from: " + input.link(), "by: " + by);
    String table =
        table(
            "SELECT row_number() OVER (ORDER BY %s, ord) AS ord, %s FROM %s"
                .formatted(join(by, key -> key + " NULLS LAST"), input.names(), input.table()));
    return new Relation(id, table, input.fields(), input.rows());
  }

  private Relation aggregate(Relation input) {
    List<Field> exact = input.fields(type -> type != Field.Type.ROUNDED);
    List<Field> fields = new ArrayList<>(dice.some(exact, dice.oneIn(6) ? 0 : 1 + dice.below(3)));
    List<String> groupBy = fields.stream().map(Field::name).toList();
    List<String> selected = new ArrayList<>(groupBy);
    List<String> aggregates = new ArrayList<>();
    List<Formula> formulas = new ArrayList<>();
    formulas.add(new Formula("count()", "count(*)", "", Field.Type.LONG));
    for (int count = exact.isEmpty() ? 0 : 2 + dice.below(5); count > 0; count--) {
      formulas.add(dice.pick(aggregatesOf(dice.pick(exact))));
    }
    for (Formula formula : formulas) {
      Field field = new Field(newName("a"), formula.type());
      fields.add(field);
      aggregates.add(field.name() + ": " + formula.java());
      selected.add(formula.sql() + " AS " + field.name());
    }
    String id = newName("aggregate");
    component(
        id,
        "type: AggregateRow",
        "from: " + input.link(),
        "groupBy: " + groupBy,
        "aggregates: {" + String.join(", ", aggregates) + "}");
    String table =
        table(
            "SELECT coalesce(min(ord), 0) AS ord, %s FROM %s GROUP BY ALL"
                .formatted(String.join(", ", selected), input.table()));
    return new Relation(id, table, fields, input.rows());
  }

  private static List<Formula> aggregatesOf(Field field) {
    Field.Type type = field.type();
    String values = " FILTER (WHERE %1$s IS NOT NULL)";
    List<Formula> all = new ArrayList<>();
    all.add(call("count", "count(%s)", field, Field.Type.LONG));
    all.add(call("countDistinct", "count(DISTINCT %s)", field, Field.Type.LONG));
    all.add(call("min", "min(%s)", field, type));
    all.add(call("max", "max(%s)", field, type));
    all.add(call("first", "first(%s ORDER BY ord)" + values, field, type));
    all.add(call("last", "last(%s ORDER BY ord)" + values, field, type));
    if (type.isNumber()) {
      all.add(call("sum", "sum(%s)", field, Field.Type.TOTAL));
      all.add(call("avg", "avg(%s)", field, Field.Type.ROUNDED));
      all.add(call("stddev", "stddev_samp(%s)", field, Field.Type.ROUNDED));
    }
    // A list of every row would make each of them huge once it is joined to them.
    if (type == Field.Type.INT || type == Field.Type.DATE) {
      all.add(call("list", "string_agg(%s, ',' ORDER BY ord)", field, Field.Type.TEXT));
    }
    return all;
  }

  private static Formula call(String function, String sql, Field field, Field.Type result) {
    return new Formula(
        function + "(" + field.name() + ")", sql.formatted(field.name()), "", result);
  }

  static <T> String join(List<T> items, Function<T, String> text) {
    return items.stream().map(text).collect(Collectors.joining(", "));
  }
}
