<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.millrace</groupId>
    <artifactId>tycho-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../releng/tycho-parent</relativePath>
  </parent>
  <artifactId>io.millrace.studio.forms</artifactId>
  <packaging>eclipse-plugin</packaging>
</project>
