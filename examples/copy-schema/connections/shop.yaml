# The source. Any database with a JDBC driver will do, such as jdbc:mariadb://localhost/shop.
url: jdbc:sqlite:out/shop.db
