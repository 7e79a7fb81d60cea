package io.millrace.tests.differential;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One random Map of a {@link RandomJob}. */
final class RandomMap {
  private static final long MOST_ROWS = 150_000;

  private final RandomJob job;
  private final Dice dice;
  private final Relation input;
  private final List<Formula> columns = new ArrayList<>();
  private final List<String> lookups = new ArrayList<>();

  /** The rows so far, with the input row's place as {@code origin}, and flags for their state. */
  private String joined;

  private long rows;
  private boolean hasInnerJoin;

  RandomMap(RandomJob job, Dice dice, Relation input) {
    this.job = job;
    this.dice = dice;
    this.input = input;
    input.fields().forEach(field -> columns.add(Formula.column("row", field)));
    joined =
        job.table(
            "SELECT *, ord AS origin, false AS unmatched, false AS failed FROM " + input.table());
    rows = input.rows();
  }

  Relation add() {
    for (int count = dice.pick(List.of(0, 1, 1, 1, 2, 2)); count > 0; count--) {
      addLookup();
    }
    Formula variable = dice.pick(columns).derived(dice);
    Formula filter = Formula.condition(columns, dice);
    String takes =
        dice.pick(
            hasInnerJoin
                ? List.of("joined", "rest", "unmatched", "restAndUnmatched")
                : List.of("joined", "rest"));
    String rest = "NOT unmatched AND NOT " + filter.sql();
    String taken =
        switch (takes) {
          case "joined" -> "NOT unmatched";
          case "rest" -> rest;
          case "unmatched" -> "unmatched";
          default -> "unmatched OR " + rest;
        };
    List<Formula> values = new ArrayList<>(dice.some(columns, 5));
    values.add(Formula.combined(columns, dice));
    values.add(new Formula("vars.v", variable.sql(), variable.fails(), variable.type()));
    List<Field> fields = new ArrayList<>();
    List<String> declared = new ArrayList<>();
    List<String> selected = new ArrayList<>();
    StringBuilder fails = new StringBuilder("failed OR NOT unmatched AND " + variable.fails());
    for (Formula value : values) {
      Field field = new Field(job.newName("m"), value.type());
      fields.add(field);
      declared.add(field.name() + ": " + value.declaration());
      selected.add(value.sql() + " AS " + field.name());
      fails.append(" OR (").append(taken).append(") AND ").append(value.fails());
    }
    String id = job.newName("map");
    job.component(
        id,
        "type: Map",
        "from: " + input.link(),
        "lookups: {" + String.join(", ", lookups) + "}",
        "vars: {v: " + variable.declaration() + "}",
        "outputs:",
        "  other: {filter: " + filter.quoted() + "}",
        "  main: {takes: " + takes + ", columns: {" + String.join(", ", declared) + "}}");
    job.takeRejectsOf(id);
    String table =
        job.table(
            "SELECT ord, %s FROM %s QUALIFY NOT bool_or(%s) OVER (PARTITION BY origin) AND (%s)"
                .formatted(String.join(", ", selected), joined, fails, taken));
    return new Relation(id, table, fields, rows);
  }

  private void addLookup() {
    List<Formula> keyColumns =
        columns.stream()
            .filter(column -> column.type().isInFiles() && column.type() != Field.Type.BOOLEAN)
            .toList();
    int keyCount = keyColumns.isEmpty() || dice.oneIn(8) ? 0 : dice.pick(List.of(1, 1, 1, 2));
    int size = keyCount == 0 ? dice.below(4) : dice.pick(List.of(40, 3000, 9000));
    int spread = Math.max(30, size / dice.pick(List.of(1, 4)));
    Relation lookup = job.source(size, spread);
    boolean matchNulls = size < 100 && dice.oneIn(2);
    Map<String, String> keys = new LinkedHashMap<>();
    List<String> conditions = new ArrayList<>(List.of("NOT unmatched"));
    String keyFails = "false";
    for (Formula column : dice.some(keyColumns, keyCount)) {
      Formula value = dice.oneIn(3) ? column.derived(dice) : column;
      // A computed date or timestamp must have the very type of its key.
      boolean anyType = value.equals(column) || value.type().isNumber();
      Field key = dice.pick(lookup.fields(anyType ? value.type()::joins : value.type()::equals));
      if (keys.putIfAbsent(key.name(), value.quoted()) == null) {
        conditions.add(key.name() + (matchNulls ? " IS NOT DISTINCT FROM " : " = ") + value.sql());
        keyFails += " OR " + value.fails();
      }
    }
    List<Formula> own =
        lookup.fields().stream().map(field -> Formula.column(lookup.link(), field)).toList();
    columns.addAll(own);
    String settings =
        "keys: {"
            + RandomJob.join(
                List.copyOf(keys.entrySet()), key -> key.getKey() + ": " + key.getValue())
            + "}";
    if (dice.oneIn(3)) {
      Formula filter = Formula.condition(dice.oneIn(3) ? columns : own, dice);
      settings += ", filter: " + filter.quoted();
      conditions.add(filter.sql());
    }
    String match = dice.pick(List.of("all", "all", "first", "last", "unique"));
    if (match.equals("all") && rows * 4 > MOST_ROWS) {
      match = "last";
    }
    rows *= match.equals("all") ? 4 : 1;
    boolean inner = dice.oneIn(2);
    hasInnerJoin |= inner;
    lookups.add(
        "%s: {%s, match: %s, join: %s, matchNulls: %s}"
            .formatted(lookup.link(), settings, match, inner ? "inner" : "left", matchNulls));
    join(lookup, String.join(" AND ", conditions), keyFails, match, inner);
  }

  private void join(
      Relation lookup, String condition, String keyFails, String match, boolean inner) {
    String query =
        """
        SELECT l.* REPLACE (
            row_number() OVER (ORDER BY l.ord, r.ord) AS ord,
            unmatched OR (%s AND r.ord IS NULL) AS unmatched,
            failed OR (NOT unmatched AND (%s)) OR (%s AND count(r.ord) OVER (PARTITION BY l.ord) > 1) AS failed),
          r.* EXCLUDE (ord)
        FROM %s l LEFT JOIN %s r ON %s
        QUALIFY %s OR row_number() OVER (PARTITION BY l.ord ORDER BY r.ord %s) = 1
        """;
    joined =
        job.table(
            query.formatted(
                inner,
                keyFails,
                match.equals("unique"),
                joined,
                lookup.table(),
                condition,
                match.equals("all"),
                match.equals("last") ? "DESC" : "ASC"));
  }
}
