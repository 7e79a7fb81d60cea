components:
  runs:
    type: FileInputRegex
    path: data/jobs.txt
    regex: (\S+) (\w+) finished in (\d+) s
    schema: {at: time, job: string, seconds: int}
  show:
    type: LogRow
    from: runs
