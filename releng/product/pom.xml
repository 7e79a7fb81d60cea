<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.millrace</groupId>
    <artifactId>tycho-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../tycho-parent</relativePath>
  </parent>
  <artifactId>product</artifactId>
  <packaging>eclipse-repository</packaging>
  <description>The stand-alone studio, and the update site in target/repository.</description>

  <build>
    <plugins>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>tycho-p2-repository-plugin</artifactId>
        <version>${tycho.version}</version>
        <configuration>
          <includeAllDependencies>true</includeAllDependencies>
          <skipArchive>true</skipArchive>
          <xzCompress>false</xzCompress>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>tycho-p2-director-plugin</artifactId>
        <version>${tycho.version}</version>
        <executions>
          <execution>
            <goals><goal>materialize-products</goal></goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
