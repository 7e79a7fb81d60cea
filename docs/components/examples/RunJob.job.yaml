components:
  regions: {type: Foreach, values: [north, south]}
  each:
    type: RunJob
    forEach: regions
    job: report-region
    context: {region: "${regions.value}"}
