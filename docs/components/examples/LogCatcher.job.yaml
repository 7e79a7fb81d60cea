# Fails, and logs why.
components:
  late: {type: Warn, message: the feed is late, code: 7}
  stop: {type: Die, message: the feed is empty}
  log: {type: LogCatcher}
  pick:
    type: Map
    from: log
    outputs:
      main:
        columns: {origin: row.origin, level: row.level, message: row.message, code: row.code}
  show: {type: LogRow, from: pick, format: csv}
