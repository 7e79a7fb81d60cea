# The Spark instance. On a cluster, run with --set master=yarn.
master: ${master}
queue: root.default
priority: normal
tasks: 4
