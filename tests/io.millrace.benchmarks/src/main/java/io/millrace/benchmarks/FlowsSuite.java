package io.millrace.benchmarks;

import java.util.List;

/** The components that make, join, copy or keep whole flows, beside their queries in DuckDB. */
final class FlowsSuite implements Suite {
  private static final long ROWS = 2_000_000;

  /** {@code components} end in {@code result}. Both texts may use {rows} and {customers}. */
  private record Flow(String workload, String components, String query) {
    /** Both may also read {@code orders}. */
    static Flow ofOrders(String workload, String components, String query) {
      return new Flow(
          workload,
          "orders: {type: FileInputDelimited, path: '{orders}', schema: %s}\n%s"
              .formatted(Orders.SCHEMA, components),
          "WITH orders AS (FROM %s) %s".formatted(Orders.table("{orders}"), query));
    }
  }

  private static final String NUMBERED =
      "SELECT i AS id, 'user' || i AS name FROM range(1, {rows} + 1) r(i)";

  private static final List<Flow> FLOWS =
      List.of(
          Flow.ofOrders(
              "Join",
              """
              customers: {type: FileInputDelimited, path: '{customers}', schema: {customer_id: int, name: string}}
              result: {type: Join, from: orders, lookups: {customers: {keys: {customer_id: customer_id}}}}""",
              "SELECT orders.*, name FROM orders LEFT JOIN '{customers}' USING (customer_id)"),
          Flow.ofOrders(
              "Replicate-Unite",
              """
              both: {type: Replicate, from: orders}
              meter: {type: FlowMeter, from: both}
              result: {type: Unite, from: [both, meter]}""",
              "FROM orders UNION ALL FROM orders"),
          Flow.ofOrders(
              "HashInput",
              """
              kept: {type: HashOutput, from: orders}
              result: {type: HashInput, after: kept, name: kept}""",
              "FROM orders"),
          Flow.ofOrders(
              "JavaFlex",
              "result: {type: JavaFlex, from: orders, add: {n: long}, start: long n = 0;, main: out.n = ++n;}",
              "SELECT *, row_number() OVER () AS n FROM orders"),
          Flow.ofOrders(
              "full-rows",
              """
              lines: {type: FileOutputFullRow, from: orders, column: status, path: lines.txt}
              result: {type: FileInputFullRow, after: lines, path: lines.txt}""",
              "SELECT status FROM orders"),
          Flow.ofOrders(
              "properties",
              """
              pairs: {type: Map, from: orders, outputs: {main: {columns: {key: {type: string, value: '"k" + row.order_id'}, value: row.note}}}}
              saved: {type: FileOutputProperties, from: pairs, path: notes.properties}
              result: {type: FileInputProperties, after: saved, path: notes.properties}""",
              "SELECT 'k' || order_id, note FROM orders"),
          Flow.ofOrders(
              "sqoop-text",
              """
              saved: {type: SqoopOutput, from: orders, directory: 'file://{sqoop}', ifExists: replace, enclosedBy: '"', escapedBy: '^'}
              result: {type: SqoopInput, after: saved, path: 'file://{sqoop}', enclosedBy: '"', escapedBy: '^', schema: %s}"""
                  .formatted(Orders.SCHEMA),
              "FROM orders"),
          Flow.ofOrders(
              "spark-table",
              """
              saved: {type: SparkOutput, from: orders, table: orders, actionOnTable: dropIfExistsAndCreate}
              result: {type: SparkInput, after: saved, table: orders}""",
              "FROM orders"),
          new Flow(
              "RowGenerator",
              """
              result: {type: RowGenerator, rows: {rows}, schema: {id: long, name: string}, values: {id: row.number, name: '"user" + row.number'}}""",
              NUMBERED),
          new Flow(
              "JavaInput",
              """
              result:
                type: JavaInput
                schema: {id: long, name: string}
                code: 'for (long n = 1; n <= {rows}; n++) { out.id = n; out.name = "user" + n; emit(); }'""",
              NUMBERED),
          new Flow(
              "FixedFlowInput",
              "result: {type: FixedFlowInput, schema: {id: int, name: string}, rows: [[1, Ada]], repeat: {rows}}",
              "SELECT 1, 'Ada' FROM range({rows})"));

  @Override
  public void run(Bench bench) throws Exception {
    for (Flow flow : FLOWS) {
      if (bench.wants(flow.workload)) {
        FileRace.run(
            bench, flow.workload, "512m", fill(bench, flow.components), fill(bench, flow.query));
      }
    }
  }

  private static String fill(Bench bench, String text) throws Exception {
    return text.replace("{rows}", Long.toString(bench.rows(ROWS)))
        .replace("{orders}", Orders.csv(bench, ROWS).toString())
        .replace("{customers}", Orders.customers(bench).toString())
        .replace("{sqoop}", bench.path("sqoop").toString());
  }
}
