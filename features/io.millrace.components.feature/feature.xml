<?xml version="1.0" encoding="UTF-8"?>
<!-- A line for each bundle of components. The studio loads only their declarations, so no client library is listed. -->
<feature id="io.millrace.components.feature" label="Millrace Components" version="0.1.0.qualifier" provider-name="Millrace">
  <plugin id="io.millrace.components.control" version="0.0.0"/>
  <plugin id="io.millrace.components.core" version="0.0.0"/>
  <plugin id="io.millrace.components.file" version="0.0.0"/>
  <plugin id="io.millrace.components.formats" version="0.0.0"/>
  <plugin id="io.millrace.components.hbase" version="0.0.0"/>
  <plugin id="io.millrace.components.hdfs" version="0.0.0"/>
  <plugin id="io.millrace.components.jdbc" version="0.0.0"/>
  <plugin id="io.millrace.components.ojai" version="0.0.0"/>
  <plugin id="io.millrace.components.services" version="0.0.0"/>
  <plugin id="io.millrace.components.spark" version="0.0.0"/>
</feature>
