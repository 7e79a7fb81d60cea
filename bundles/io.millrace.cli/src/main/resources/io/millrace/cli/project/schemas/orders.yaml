order_id: long key
placed: date
item: string
quantity: int required
unit_price: decimal(10,2)
