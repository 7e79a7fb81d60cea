id: int key
name: string(40) required
hired: {type: date, source: Start Date}
salary: decimal(8,2)
