context:
  limit: {type: int, default: 10}
components:
  settings:
    type: FixedFlowInput
    schema: {name: string, value: string}
    rows: [[limit, "500"]]
  load: {type: ContextLoad, from: settings}
  use:
    type: Java
    after: load
    code: 'System.out.println("the limit is " + context.limit);'
