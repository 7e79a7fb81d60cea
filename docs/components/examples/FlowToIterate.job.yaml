components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  total: {type: AggregateRow, from: sales, aggregates: {best: max(amount)}}
  result: {type: FlowToIterate, from: total}
  report:
    type: Java
    after: result
    code: 'System.out.println("the best sale was " + globals.result.best);'
