# Needs an HBase, which HBASE_CONF_DIR describes.
components:
  visits:
    type: FixedFlowInput
    schema: {site: string key, day: date key, views: int, referrer: string}
    rows:
      - [shop, 2026-03-01, 120, search]
      - [shop, 2026-03-02, 95, null]
      - [blog, 2026-03-01, 40, mail]
  store:
    type: HBaseOutput
    from: visits
    table: visits
    actionOnTable: createIfNotExists
    family: stats
    mapping: {referrer: "stats:from"}
  done:
    type: Warn
    after: store
    message: wrote ${store.NB_LINE} rows
