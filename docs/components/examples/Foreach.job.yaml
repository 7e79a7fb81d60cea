context:
  regions: north,south
components:
  regions: {type: Foreach, values: "${regions}", separator: ","}
  each:
    type: Java
    forEach: regions
    code: 'System.out.println(globals.regions.value);'
