# An embedded database, so that the example needs no server.
url: jdbc:h2:${project}/out/warehouse
