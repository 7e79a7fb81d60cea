<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.millrace</groupId>
    <artifactId>java-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../java-parent</relativePath>
  </parent>
  <artifactId>distribution</artifactId>
  <packaging>pom</packaging>
  <description>Lays the command line out in target/millrace: bin, lib, plugins and examples.</description>

  <properties>
    <home>${project.build.directory}/millrace</home>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.components.core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.components.file</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.components.jdbc</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.components.ojai</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <id>lay-out</id>
            <phase>prepare-package</phase>
            <goals><goal>run</goal></goals>
            <configuration>
              <target>
                <delete dir="${home}"/>
                <copy todir="${home}"><fileset dir="src"/></copy>
                <chmod dir="${home}/bin" perm="755" excludes="environment"/>
                <copy todir="${home}/examples">
                  <fileset dir="../../examples" excludes="**/.millrace/** */out/** **/*.db"/>
                </copy>
                <!-- Java stores no class of a signed jar for a quick start, and checks each on every run. -->
                <zip destfile="${home}/lib/ecj.jar" modificationtime="${project.build.outputTimestamp}">
                  <zipfileset src="${org.eclipse.jdt:ecj:jar}" excludes="META-INF/*.SF META-INF/*.RSA META-INF/MANIFEST.MF"/>
                </zip>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>lib</id>
            <phase>package</phase>
            <goals><goal>copy-dependencies</goal></goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeArtifactIds>ecj</excludeArtifactIds>
              <outputDirectory>${home}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
