package io.millrace.tests.differential;

import io.millrace.testkit.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
    int size = Integer.getInteger("millrace.differential.rows", 12_000);
    Relation rows =
        source(dice.oneIn(12) ? dice.below(3) : size, dice.pick(List.of(30, 600, size / 3)));
    for (int steps = 2 + dice.below(3); steps > 0; steps--) {
      rows =
          switch (dice.below(12)) {
            case 0 -> filter(rows);
            case 1, 2 -> sort(rows);
            case 3, 4 -> aggregate(rows);
            case 5 -> unique(rows);
            case 6 -> join(rows);
            case 7 -> splitAndUnite(rows);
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

  void takeRejectsOf(String id) {
    component(
        id + "_rejects",
        "type: FileOutputDelimited",
        "from: " + id + ".reject",
        "path: " + id + ".csv");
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
    String table = table(readCsv(workspace.path(id) + "-*.csv", "ord: 'BIGINT', " + columns));
    return new Relation(id, table, fields, rows);
  }

  static String readCsv(Object path, String columns) {
    return ("FROM read_csv('%s', auto_detect = false, header = true, quote = '\"', escape = '\"',"
            + " allow_quoted_nulls = false, strict_mode = false, parallel = false, columns = {%s})")
        .formatted(path, columns);
  }

  private Relation filter(Relation input) {
    String id = newName("filter");
    Formula condition = addFilter(id, input);
    boolean negated = dice.oneIn(4);
    String table =
        table(
            "FROM %s WHERE NOT %s AND %s%s"
                .formatted(
                    input.table(), condition.fails(), negated ? "NOT " : "", condition.sql()));
    return new Relation(negated ? id + ".else" : id, table, input.fields(), input.rows());
  }

  private Formula addFilter(String id, Relation input) {
    List<Formula> columns =
        input.fields().stream().map(field -> Formula.column("row", field)).toList();
    Formula condition =
        dice.oneIn(2) ? dice.pick(columns).test(dice) : Formula.condition(columns, dice);
    component(id, "type: FilterRow", "from: " + input.link(), "condition: " + condition.quoted());
    takeRejectsOf(id);
    return condition;
  }

  /** The second link's rows are held until the first has ended. */
  private Relation splitAndUnite(Relation input) {
    String filter = newName("filter");
    Formula condition = addFilter(filter, input);
    String id = newName("unite");
    component(id, "type: Unite", "from: [" + filter + ".else, " + filter + "]");
    String table =
        table(
            "SELECT row_number() OVER (ORDER BY %s, ord) AS ord, %s FROM %s WHERE NOT %s"
                .formatted(condition.sql(), input.names(), input.table(), condition.fails()));
    return new Relation(id, table, input.fields(), input.rows());
  }

  private Relation unique(Relation input) {
    List<Field> keys =
        dice.some(input.fields(type -> type != Field.Type.ROUNDED), 1 + dice.below(3));
    if (keys.isEmpty()) {
      return input;
    }
    List<Field> caseless =
        keys.stream().filter(key -> key.type() == Field.Type.TEXT && dice.oneIn(2)).toList();
    boolean last = dice.oneIn(3);
    boolean duplicates = dice.oneIn(3);
    String id = newName("unique");
    component(
        id,
        "type: UniqRow",
        "from: " + input.link(),
        "keys: [" + join(keys, Field::name) + "]",
        "ignoreCase: [" + join(caseless, Field::name) + "]",
        "keep: " + (last ? "last" : "first"));
    String table =
        table(
            "FROM %s QUALIFY row_number() OVER (PARTITION BY %s ORDER BY ord %s) %s 1"
                .formatted(
                    input.table(),
                    join(keys, key -> (caseless.contains(key) ? "lower(" : "(") + key.name() + ")"),
                    last ? "DESC" : "ASC",
                    duplicates ? ">" : "="));
    return new Relation(duplicates ? id + ".duplicates" : id, table, input.fields(), input.rows());
  }

  private Relation join(Relation input) {
    List<Field> own = input.fields(type -> type.isInFiles() && type != Field.Type.BOOLEAN);
    if (own.isEmpty()) {
      return input;
    }
    Relation lookup = source(3000, 2000);
    Field column = dice.pick(own);
    Field key = dice.pick(lookup.fields(column.type()::joins));
    List<Field> added = dice.some(lookup.fields(), 3);
    String match = dice.pick(List.of("all", "first", "last"));
    String kind = dice.pick(List.of("left", "inner"));
    String id = newName("join");
    component(
        id,
        "type: Join",
        "from: " + input.link(),
        "lookups: {%s: {keys: {%s: %s}, join: %s, match: %s, columns: [%s]}}"
            .formatted(
                lookup.link(), key.name(), column.name(), kind, match, join(added, Field::name)));
    List<Field> fields = Stream.concat(input.fields().stream(), added.stream()).toList();
    String query =
        """
        SELECT row_number() OVER (ORDER BY l.ord, r.ord) AS ord, %s FROM %s l %s JOIN %s r ON %s = %s
        QUALIFY %s OR row_number() OVER (PARTITION BY l.ord ORDER BY r.ord %s) = 1
        """;
    String table =
        table(
            query.formatted(
                join(fields, Field::name),
                input.table(),
                kind,
                lookup.table(),
                key.name(),
                column.name(),
                match.equals("all"),
                match.equals("last") ? "DESC" : "ASC"));
    return new Relation(id, table, fields, input.rows() * 2);
  }

  private Relation sort(Relation input) {
    List<String> by = new ArrayList<>();
    List<String> orderBy = new ArrayList<>();
    for (Field field :
        dice.some(input.fields(type -> type != Field.Type.ROUNDED), 1 + dice.below(3))) {
      String words =
          dice.pick(List.of(" asc", " desc")) + " nulls " + (dice.oneIn(3) ? "first" : "last");
      boolean caseless = field.type() == Field.Type.TEXT && dice.oneIn(2);
      by.add(field.name() + words + (caseless ? " ignore case" : ""));
      orderBy.add((caseless ? "lower(" : "(") + field.name() + ")" + words);
    }
    if (by.isEmpty()) {
      return input;
    }
    String id = newName("sort");
    component(id, "type: SortRow", "from: " + input.link(), "by: " + by);
    String table =
        table(
            "SELECT row_number() OVER (ORDER BY %s, ord) AS ord, %s FROM %s"
                .formatted(String.join(", ", orderBy), input.names(), input.table()));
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
    all.add(withNulls(call("first", "first(%s ORDER BY ord)", field, type)));
    all.add(withNulls(call("last", "last(%s ORDER BY ord)", field, type)));
    if (type.isNumber()) {
      all.add(call("sum", "sum(%s)", field, Field.Type.TOTAL));
      all.add(call("avg", "avg(%s)", field, Field.Type.ROUNDED));
    }
    // DuckDB's doubles cannot tell the largest decimals apart.
    if (type.isNumber() && type != Field.Type.WIDE) {
      all.add(call("stddev", "stddev_samp(%s)", field, Field.Type.ROUNDED));
    }
    // A list of every row would make each of them huge once it is joined to them.
    if (type == Field.Type.INT || type == Field.Type.DATE) {
      all.add(call("list", "string_agg(%s, ',' ORDER BY ord)", field, Field.Type.TEXT));
    }
    return all;
  }

  private static Formula withNulls(Formula call) {
    return new Formula(
        "{value: " + call.java() + ", includeNulls: true}", call.sql(), "", call.type());
  }

  private static Formula call(String function, String sql, Field field, Field.Type result) {
    return new Formula(
        function + "(" + field.name() + ")", sql.formatted(field.name()), "", result);
  }

  static <T> String join(List<T> items, Function<T, String> text) {
    return items.stream().map(text).collect(Collectors.joining(", "));
  }
}
