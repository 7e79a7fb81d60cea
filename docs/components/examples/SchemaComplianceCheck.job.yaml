components:
  raw:
    type: FixedFlowInput
    schema: {country: string, age: string}
    rows: [[DE, 36], [Germany, old]]
  checked:
    type: SchemaComplianceCheck
    from: raw
    columns: {country: string(2) required, age: int}
  show: {type: LogRow, from: checked, format: csv}
  bad: {type: LogRow, from: checked.reject, format: csv}
