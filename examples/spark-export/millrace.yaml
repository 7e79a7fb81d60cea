context:
  master: local[*]
  url: jdbc:h2:${project}/out/warehouse
  user: sa
  password: {type: secret, default: ""}
  schemaName: public
