# The target. Any database with a JDBC driver will do, such as jdbc:postgresql://localhost/mirror.
url: jdbc:h2:out/mirror
