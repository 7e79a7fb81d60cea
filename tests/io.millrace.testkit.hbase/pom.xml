<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.millrace</groupId>
    <artifactId>java-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../releng/java-parent</relativePath>
  </parent>
  <artifactId>io.millrace.testkit.hbase</artifactId>
  <description>A real HBase inside the JVM of a test.</description>

  <dependencies>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.testkit.hadoop</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>library-hbase</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
    </dependency>
    <dependency>
      <groupId>javax.servlet</groupId>
      <artifactId>javax.servlet-api</artifactId>
      <version>3.1.0</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
