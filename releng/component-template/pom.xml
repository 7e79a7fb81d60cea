<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.example</groupId>
  <artifactId>mask-columns</artifactId>
  <version>1.0.0</version>

  <properties>
    <millrace.home>${env.MILLRACE_HOME}</millrace.home>
    <millrace.version>0.1.0-SNAPSHOT</millrace.version>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2027-01-01T00:00:00Z</project.build.outputTimestamp>
  </properties>

  <repositories>
    <repository>
      <id>millrace</id>
      <url>file:${millrace.home}/maven</url>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.api</artifactId>
      <version>${millrace.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- The test kit with the conformance suite, and the components that the tests' jobs use. -->
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.testkit</artifactId>
      <version>${millrace.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.components.core</artifactId>
      <version>${millrace.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.components.file</artifactId>
      <version>${millrace.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
      </plugin>
    </plugins>
  </build>
</project>
