<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.millrace</groupId>
    <artifactId>java-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../releng/java-parent</relativePath>
  </parent>
  <artifactId>io.millrace.tests.hbase</artifactId>
  <description>All that is tested on HBase, in one place so that the clusters start once.</description>

  <dependencies>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.testkit.hbase</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.components.core</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.components.file</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.components.hbase</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Hadoop's security is one switch for a process, so Kerberos gets a JVM of its own. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>-XX:TieredStopAtLevel=1 @${maven.multiModuleProjectDirectory}/tests/io.millrace.testkit.hbase/jvm.options</argLine>
        </configuration>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration><excludedGroups>kerberos</excludedGroups></configuration>
          </execution>
          <execution>
            <id>kerberos</id>
            <goals><goal>test</goal></goals>
            <configuration><groups>kerberos</groups></configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
