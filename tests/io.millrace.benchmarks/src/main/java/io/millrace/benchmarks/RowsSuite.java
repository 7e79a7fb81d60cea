package io.millrace.benchmarks;

import java.nio.file.Path;
import java.util.List;

/**
 * Each row component between the same input and output, beside a FilterRow that keeps every row.
 */
final class RowsSuite implements Suite {
  private static final List<String> STEPS =
      List.of(
          "type: FilterColumns, drop: status",
          "type: SampleRow, fraction: 0.99",
          "type: ConvertType, columns: {order_id: string, quantity: long}",
          "type: SchemaComplianceCheck, columns: {status: string(9) required, note: string(80)}",
          "type: Replace, rules: [{columns: note, search: door, with: gate}]",
          "type: Normalize, column: note",
          "type: SplitRow, schema: {id: long, n: int}, rows: [{id: row.order_id, n: row.quantity}, {id: row.order_id, n: row.customer_id}]",
          "type: UniqRow, keys: order_id",
          "type: Pivot, groupBy: customer_id, pivot: status, aggregate: sum(quantity), columns: {a: PAID, b: SHIPPED, c: NEW, d: CANCELLED}",
          "type: Denormalize, columns: [order_id, order_date, status, quantity, unit_price, note]",
          "type: HashOutput");

  @Override
  public void run(Bench bench) throws Exception {
    Path orders = Orders.csv(bench, 2_000_000);
    Work filter =
        bench.millrace(job(orders, "type: FilterRow, condition: row.quantity > 0"), "256m").timed();
    for (String step : STEPS) {
      String type = step.replaceFirst("type: (\\w+).*", "$1");
      if (bench.wants(type)) {
        bench.compare(
            type, bench.millrace(job(orders, step), "256m"), new Contender("FilterRow", filter));
      }
    }
  }

  private static String job(Path orders, String step) {
    return """
        components:
          orders: {type: FileInputDelimited, path: '%s', schema: %s}
          step: {from: orders, dieOnError: true, %s}
          out: {type: FileOutputDelimited, from: step, path: millrace.csv}
        """
        .formatted(orders, Orders.SCHEMA, step);
  }
}
