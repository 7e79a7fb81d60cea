<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <!-- Stores the row key's columns as cells too. -->
  <property>
    <name>sqoop.hbase.add.row.key</name>
    <value>true</value>
  </property>
</configuration>
