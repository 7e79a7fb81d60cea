# An embedded database, so that the example needs no server. For another, --set url, user, password and schemaName.
url: ${url}
user: ${user}
password: ${password}
