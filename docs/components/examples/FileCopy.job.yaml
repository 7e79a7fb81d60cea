components:
  backup:
    type: FileCopy
    source: data/sales.csv
    destination: out/${dateformat(yyyy-MM-dd)}
