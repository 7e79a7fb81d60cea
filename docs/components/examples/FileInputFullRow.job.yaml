components:
  lines:
    type: FileInputFullRow
    path: data/jobs.txt
  show:
    type: LogRow
    from: lines
