components:
  members:
    type: FileInputPositional
    path: data/members.txt
    widths: 3,10,8
    schema: {id: int, name: string, joined: {type: date, pattern: yyyyMMdd}}
  show:
    type: LogRow
    from: members
