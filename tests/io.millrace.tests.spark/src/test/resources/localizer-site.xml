<?xml version="1.0" encoding="UTF-8"?>
<!-- A NodeManager fetches a container's files with the configuration on its class path. -->
<configuration>
  <property><name>dfs.data.transfer.protection</name><value>authentication</value></property>
</configuration>
