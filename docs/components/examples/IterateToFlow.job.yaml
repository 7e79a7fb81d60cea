components:
  files: {type: FileList, directory: data, masks: [sales.cs?]}
  read: {type: FileInputDelimited, forEach: files, path: "${files.path}"}
  counts:
    type: IterateToFlow
    forEach: files
    schema: {file: string, rows: long}
    values: {file: globals.files.name, rows: globals.read.NB_LINE}
  show: {type: LogRow, from: counts, format: csv}
