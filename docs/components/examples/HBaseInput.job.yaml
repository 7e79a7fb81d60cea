# Needs an HBase, which HBASE_CONF_DIR describes, with the table of HBaseOutput's example.
components:
  visits:
    type: HBaseInput
    table: visits
    rowPrefix: shop_
    family: stats
    schema:
      site: string key
      day: date key
      views: int
      referrer: {type: string, source: from}
  show:
    type: LogRow
    from: visits
    format: csv
