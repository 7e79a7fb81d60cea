<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.millrace</groupId>
    <artifactId>java-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../releng/java-parent</relativePath>
  </parent>
  <artifactId>io.millrace.compiler</artifactId>

  <dependencies>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.model</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.palantir.javapoet</groupId>
      <artifactId>javapoet</artifactId>
      <version>0.23.0</version>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jdt</groupId>
      <artifactId>ecj</artifactId>
      <version>3.46.100</version>
    </dependency>
  </dependencies>
</project>
