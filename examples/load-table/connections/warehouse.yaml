# An embedded database, so that the example needs no server. For PostgreSQL:
#   url: jdbc:postgresql://localhost/warehouse
#   user: etl
#   password: ${env:WAREHOUSE_PASSWORD}
url: jdbc:h2:out/warehouse
