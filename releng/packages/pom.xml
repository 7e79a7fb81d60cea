<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.millrace</groupId>
    <artifactId>millrace</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../..</relativePath>
  </parent>
  <artifactId>packages</artifactId>
  <packaging>pom</packaging>
  <description>
    Archives the command line, with what a checkout does without: the manual, the component
    template, and a Maven repository of the plugin, the API and the test kit.
  </description>

  <properties>
    <additions>${project.build.directory}/additions/millrace</additions>
    <command.line>../distribution/target/millrace</command.line>
    <archive>millrace-${project.version}</archive>
    <programs>bin/millrace bin/prepare-startup</programs>
  </properties>

  <!-- These only order the build. -->
  <dependencies>
    <dependency><groupId>io.millrace</groupId><artifactId>distribution</artifactId><version>${project.version}</version><type>pom</type><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
    <dependency><groupId>io.millrace</groupId><artifactId>millrace-maven-plugin</artifactId><version>${project.version}</version><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
    <dependency><groupId>io.millrace</groupId><artifactId>io.millrace.testkit</artifactId><version>${project.version}</version><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <id>tar</id>
            <phase>package</phase>
            <goals><goal>run</goal></goals>
            <configuration>
              <target>
                <delete dir="${project.build.directory}" includes="additions/** millrace-*"/>
                <copy todir="${additions}">
                  <fileset dir="../.." includes="LICENSE README.md CHANGELOG.md docs/**" excludes="**/.millrace/** **/out/**"/>
                  <fileset dir=".." includes="component-template/**" excludes="*/target/**"/>
                </copy>
                <property name="repository" value="${additions}/maven/io/millrace"/>
                <copy file="../../pom.xml" tofile="${repository}/millrace/${project.version}/${archive}.pom"/>
                <copy todir="${repository}" includeEmptyDirs="false">
                  <fileset dir="../.." excludes="*/io.millrace.studio*/**">
                    <include name="bundles/*/pom.xml"/>
                    <include name="components/*/pom.xml"/>
                    <include name="releng/java-parent/pom.xml"/>
                    <include name="releng/millrace-maven-plugin/pom.xml"/>
                    <include name="tests/io.millrace.testkit/pom.xml"/>
                  </fileset>
                  <regexpmapper from="([^/]+)/pom.xml$$" to="\1/${project.version}/\1-${project.version}.pom" handledirsep="true"/>
                </copy>
                <copy todir="${repository}" includeEmptyDirs="false">
                  <fileset dir="${command.line}/lib" includes="io.millrace.*.jar"/>
                  <fileset dir="../millrace-maven-plugin/target" includes="*.jar"/>
                  <fileset dir="../../tests/io.millrace.testkit/target" includes="*.jar"/>
                  <regexpmapper from="^(.+)-${project.version}.jar" to="\1/${project.version}/\0"/>
                </copy>
                <checksum algorithm="SHA-1" fileext=".sha1"><fileset dir="${repository}"/></checksum>
                <tar destfile="${project.build.directory}/${archive}.tar" longfile="posix">
                  <tarfileset prefix="${archive}" dir="${command.line}" includes="${programs}" filemode="755"/>
                  <tarfileset prefix="${archive}" dir="${command.line}" excludes="${programs}"/>
                  <tarfileset prefix="${archive}" dir="${additions}"/>
                </tar>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- For a release. Compressing takes a while, so the tests use the plain tar file. -->
    <profile>
      <id>all-platforms</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <executions>
              <execution>
                <id>compress</id>
                <phase>package</phase>
                <goals><goal>run</goal></goals>
                <configuration>
                  <target>
                    <gzip src="${project.build.directory}/${archive}.tar" destfile="${project.build.directory}/${archive}.tar.gz"/>
                    <zip destfile="${project.build.directory}/${archive}.zip" compress="false">
                      <zipfileset prefix="${archive}" dir="${command.line}" includes="${programs}" filemode="755"/>
                      <zipfileset prefix="${archive}" dir="${command.line}" excludes="${programs}"/>
                      <zipfileset prefix="${archive}" dir="${additions}"/>
                    </zip>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
