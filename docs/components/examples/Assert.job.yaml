components:
  sales:
    type: FileInputDelimited
    path: data/sales.csv
    schema: {id: int key, region: string, quarter: string, amount: "decimal(8,2)"}
  enough:
    type: Assert
    after: sales
    condition: globals.sales.NB_LINE >= 3
    message: only ${sales.NB_LINE} sales arrived
