components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  running:
    type: JavaFlex
    from: sales
    add: {total: "decimal(10,2)"}
    start: BigDecimal total = BigDecimal.ZERO;
    main: |
      total = total.add(coalesce(row.amount, BigDecimal.ZERO));
      out.total = total;
    end: globalMap.put("total", total);
  show: {type: LogRow, from: running, format: csv}
