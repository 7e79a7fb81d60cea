package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Java;
import io.millrace.migrate.talend.job.Names;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** tAggregateRow and tAggregateSortedRow. */
final class Aggregates {
  private static final String ROWS = "rowsInGroup";

  private Aggregates() {}

  static void translate(Step step) {
    step.parameters().pass("USE_FINANCIAL_PRECISION", "CHECK_TYPE_OVERFLOW", "CHECK_ULP");
    Entries keys = step.transform("AggregateRow");
    Map<String, String> renamed = new HashMap<>();
    List<Field> columns = new ArrayList<>();
    for (Parameters.Row row : step.parameters().table("GROUPBYS")) {
      Field field = step.input().column(row.get("INPUT_COLUMN"));
      renamed.put(row.get("OUTPUT_COLUMN"), Java.row(field.name()));
      if (!columns.contains(field)) {
        columns.add(field);
      }
    }
    keys.set("groupBy", Field.names(columns));
    Names names = new Names();
    Field.names(columns).forEach(names::reserve);
    Map<String, Object> aggregates = new LinkedHashMap<>();
    for (Parameters.Row row : step.parameters().table("OPERATIONS")) {
      Field result = Field.find(step.node().columns(), row.get("OUTPUT_COLUMN"));
      if (result != null) {
        String name = names.claim(result.name());
        aggregates.put(name, aggregate(step, row, result));
        renamed.put(result.name(), Java.row(name));
        columns.add(result.named(name).asNullable());
      }
    }
    // Without groups, an empty input gives one row here and none in Talend.
    boolean whole = step.parameters().table("GROUPBYS").isEmpty();
    if (whole) {
      aggregates.put(ROWS, "count()");
      columns.add(Field.of(ROWS, "Long"));
    }
    keys.set("aggregates", aggregates);
    step.output(
        Shapes.reshape(
            step,
            new Flow(step.id(), columns),
            step.node().columns(),
            renamed,
            whole ? Java.row(ROWS) + " > 0" : null));
  }

  private static Object aggregate(Step step, Parameters.Row row, Field result) {
    Field input = step.input().column(row.get("INPUT_COLUMN"));
    boolean nulls = !row.is("IGNORE_NULL");
    String function =
        switch (row.get("FUNCTION")) {
          case "count", "min", "max", "sum", "avg", "first", "last", "list" -> row.get("FUNCTION");
          case "distinct" -> "countDistinct";
          case "std_dev" -> "stddev";
          default ->
              throw new Untranslatable(
                  "its function " + row.get("FUNCTION") + " has no counterpart");
        };
    if (function.equals("avg") && result.isWhole()) {
      step.remark("the mean " + result.name() + " is rounded, where Talend cut it");
    }
    boolean keepsType =
        function.matches("min|max|first|last")
            ? input.jobType().equals(result.jobType())
            : function.equals("list");
    String value = function + "(" + (function.equals("count") && nulls ? "" : input.name()) + ")";
    Entries aggregate =
        new Entries()
            .set("type", keepsType ? null : result.jobType())
            .set("value", value)
            .set(
                "separator",
                function.equals("list") ? step.values().textUnless(",", "LIST_DELIMITER") : null)
            .when(
                nulls && !input.isPrimitive() && function.matches("first|last|list|countDistinct"),
                "includeNulls");
    return aggregate.toMap().size() == 1 ? value : aggregate.toMap();
  }
}
