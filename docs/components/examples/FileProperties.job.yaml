components:
  files: {type: FileProperties, path: data/sales.csv, checksum: md5}
  few: {type: FilterColumns, from: files, keep: [name, size, checksum]}
  show: {type: LogRow, from: few, format: csv}
