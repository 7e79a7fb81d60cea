components:
  count: {type: System, command: [grep, -c, north, data/sales.csv], output: capture}
  report:
    type: Java
    after: count
    code: 'System.out.println(globals.count.OUTPUT + " lines name the north");'
