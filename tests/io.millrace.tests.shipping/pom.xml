<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.millrace</groupId>
    <artifactId>java-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../releng/java-parent</relativePath>
  </parent>
  <artifactId>io.millrace.tests.shipping</artifactId>
  <description>Uses the command line's archive outside the checkout, as a team would.</description>

  <dependencies>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- For its PostgreSQL driver. -->
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.components.jdbc</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- This only orders the build. -->
    <dependency><groupId>io.millrace</groupId><artifactId>packages</artifactId><version>${project.version}</version><type>pom</type><scope>test</scope><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables><maven.home>${maven.home}</maven.home></systemPropertyVariables>
        </configuration>
        <executions>
          <!-- The archive does not exist before the phase "package". -->
          <execution>
            <id>default-test</id>
            <phase>integration-test</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
