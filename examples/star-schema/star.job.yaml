job: star
description: >-
  Loads products from a workbook and customers with their history, then ties each sale to the version
  of its customer that held on its day. Running it again changes nothing.
components:
  products:
    type: FileInputExcel
    path: ${data}/products.xlsx
    schema: {sku: string(10) key, product: string(60), price: "decimal(8,2) required"}
  dim_product:
    type: JdbcTableOutput
    from: products
    connection: warehouse
    table: dim_product
    actionOnTable: createIfNotExists
    actionOnData: upsert
  changes:
    type: FileInputDelimited
    after: dim_product
    path: ${data}/customer-changes.csv
    schema: {customer_id: int key, name: string(60), city: string(40), changed: date required}
  dim_customer:
    type: JdbcScd
    from: changes
    connection: warehouse
    table: dim_customer
    # This file holds the whole history. For a file of new changes alone: createIfNotExists.
    actionOnTable: dropIfExistsAndCreate
    type1: [name]
    type2: [city]
    effective: changed
    surrogateKey: customer_key
  sales:
    type: FileInputDelimited
    after: dim_customer
    path: ${data}/sales.csv
    schema: {sale_id: long key, day: date required, customer_id: int, sku: string(10), quantity: int required}
  versions:
    type: JdbcInput
    connection: warehouse
    table: dim_customer
    schema: {customer_key: long, customer_id: int, valid_from: date, valid_to: date}
  prices:
    type: JdbcInput
    connection: warehouse
    table: dim_product
    schema: {sku: string(10), price: "decimal(8,2)"}
  facts:
    type: Map
    from: sales
    lookups:
      versions:
        keys: {customer_id: row.customer_id}
        filter: >-
          !row.day.isBefore(versions.valid_from)
          && (versions.valid_to == null || row.day.isBefore(versions.valid_to))
        join: inner
        match: unique
      prices:
        keys: {sku: row.sku}
        join: inner
    outputs:
      main:
        columns:
          sale_id: row.sale_id
          sold: row.day
          customer_key: versions.customer_key
          sku: row.sku
          amount: {type: "decimal(12,2)", value: prices.price.multiply(BigDecimal.valueOf(row.quantity))}
      unknown: {takes: unmatched}
  fact_sales:
    type: JdbcTableOutput
    from: facts
    connection: warehouse
    table: fact_sales
    actionOnTable: createIfNotExists
    actionOnData: upsert
  unknown:
    type: FileOutputDelimited
    from: facts.unknown
    path: ${project}/out/unknown-sales.csv
  by_city:
    type: JdbcInput
    after: fact_sales
    connection: warehouse
    query: >-
      select city, sum(amount) as revenue
      from fact_sales f join dim_customer c on c.customer_key = f.customer_key
      group by city order by city
  show:
    type: LogRow
    from: by_city
layout:
  products: [72, 56]
  dim_product: [240, 56]
  changes: [488, 56]
  dim_customer: [656, 56]
  sales: [656, 360]
  versions: [824, 240]
  prices: [824, 480]
  facts: [1016, 360]
  fact_sales: [1208, 360]
  unknown: [1208, 480]
  by_city: [1456, 360]
  show: [1624, 360]
