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
  <description>Lays the command line out in target/millrace: bin, lib, libraries, plugins and examples.</description>

  <properties>
    <home>${project.build.directory}/millrace</home>
    <packaged.libraries>none</packaged.libraries>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.components.control</artifactId>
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
      <artifactId>io.millrace.components.formats</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.components.jdbc</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.components.hbase</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.components.hdfs</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.components.ojai</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.components.services</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.components.spark</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.engine.spark</artifactId>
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
                <copy todir="${home}/libraries" includeEmptyDirs="false">
                  <fileset dir="../libraries" includes="*/jvm.options"/>
                  <regexpmapper from="^([^/]+)/" to="\1.options" handledirsep="true"/>
                </copy>
                <concat destfile="${home}/lib/jvm.options" fixlastline="true" ignoreempty="false">
                  <fileset file="jvm.options"/>
                  <fileset dir="../libraries" includes="*/jvm.options"/>
                </concat>
                <!-- It goes beside exported jars, so it must hold all that it shares with bin/millrace. -->
                <loadfile property="shared.environment" srcFile="src/bin/environment"/>
                <loadfile property="shared.options" srcFile="jvm.options">
                  <filterchain><striplinecomments><comment value="#"/></striplinecomments></filterchain>
                </loadfile>
                <copy file="millrace-job" todir="${home}/lib">
                  <filterset begintoken="{{" endtoken="}}" recurse="false">
                    <filter token="environment" value="${shared.environment}"/>
                    <filter token="options" value="${shared.options}"/>
                  </filterset>
                </copy>
                <copy todir="${home}/libraries" includeEmptyDirs="false">
                  <fileset dir="../libraries" includes="${packaged.libraries}/target/jars/*.jar"/>
                  <regexpmapper from="^([^/]+)/target/jars/(.+)" to="\1/\2" handledirsep="true"/>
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

  <profiles>
    <!-- ./millrace passes -DlazyLibraries, and fetches each when a job first needs it. -->
    <profile>
      <id>libraries</id>
      <activation><property><name>!lazyLibraries</name></property></activation>
      <properties>
        <packaged.libraries>*</packaged.libraries>
      </properties>
      <!-- These only order the build. -->
      <dependencies>
        <dependency><groupId>io.millrace</groupId><artifactId>library-hadoop</artifactId><version>${project.version}</version><type>pom</type><scope>provided</scope><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
        <dependency><groupId>io.millrace</groupId><artifactId>library-hbase</artifactId><version>${project.version}</version><type>pom</type><scope>provided</scope><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
        <dependency><groupId>io.millrace</groupId><artifactId>library-spark</artifactId><version>${project.version}</version><type>pom</type><scope>provided</scope><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
        <dependency><groupId>io.millrace</groupId><artifactId>library-spark-connect</artifactId><version>${project.version}</version><type>pom</type><scope>provided</scope><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
