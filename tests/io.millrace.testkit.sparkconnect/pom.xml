<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.millrace</groupId>
    <artifactId>libraries</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../releng/libraries</relativePath>
  </parent>
  <artifactId>io.millrace.testkit.sparkconnect</artifactId>
  <packaging>pom</packaging>
  <description>The jars of a Spark Connect server for the tests, a release older than the client.</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.0.1</version>
      <exclusions>
        <exclusion><groupId>org.rocksdb</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-connect_2.13</artifactId>
      <version>4.0.1</version>
    </dependency>
  </dependencies>
</project>
