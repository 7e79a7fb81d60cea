<?xml version="1.0" encoding="UTF-8"?>
<!-- "mvn package" checks and tests the jobs, and writes a jar for each to target/jobs. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.example</groupId>
  <artifactId>@name@</artifactId>
  <version>1.0.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <properties>
    <!-- The folder that Millrace's archive was unpacked to. It also holds the plugin. -->
    <millrace.home>${env.MILLRACE_HOME}</millrace.home>
  </properties>

  <!-- Third parties' components and JDBC drivers go here. -->
  <dependencies>
  </dependencies>

  <pluginRepositories>
    <pluginRepository>
      <id>millrace</id>
      <url>file:${millrace.home}/maven</url>
    </pluginRepository>
  </pluginRepositories>

  <build>
    <plugins>
      <plugin>
        <groupId>io.millrace</groupId>
        <artifactId>millrace-maven-plugin</artifactId>
        <version>@version@</version>
        <executions>
          <execution>
            <goals>
              <goal>check</goal>
              <goal>test</goal>
              <goal>package</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
