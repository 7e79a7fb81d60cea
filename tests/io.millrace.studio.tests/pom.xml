<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.millrace</groupId>
    <artifactId>tycho-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../releng/tycho-parent</relativePath>
  </parent>
  <artifactId>io.millrace.studio.tests</artifactId>
  <packaging>eclipse-test-plugin</packaging>

  <description>Drives the real workbench with real mouse and key events. Needs releng/with-display.</description>

  <properties>
    <!-- As in the other modules' tests, nulls are not tracked here. -->
    <errorprone.arguments>-Xplugin:ErrorProne -Xep:NullAway:OFF</errorprone.arguments>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.millrace</groupId>
      <artifactId>io.millrace.testkit</artifactId>
      <version>${project.version}</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>target-platform-configuration</artifactId>
        <version>${tycho.version}</version>
        <configuration>
          <!-- The test workbench holds what the product holds, not only what the manifests require. -->
          <dependency-resolution>
            <extraRequirements>
              <requirement>
                <type>p2-installable-unit</type>
                <id>millrace-studio</id>
                <versionRange>0.0.0</versionRange>
              </requirement>
            </extraRequirements>
          </dependency-resolution>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>tycho-surefire-plugin</artifactId>
        <version>${tycho.version}</version>
        <configuration>
          <!-- Tycho's UI harness needs the Eclipse IDE, so the class Window starts the workbench. -->
          <product>io.millrace.studio.product</product>
          <forkedProcessTimeoutInSeconds>900</forkedProcessTimeoutInSeconds>
          <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
          <!-- Real mouse and key events can miss a window on a busy machine. Maven reports each rerun as a flake. -->
          <rerunFailingTestsCount>1</rerunFailingTestsCount>
          <appArgLine>-eclipse.keyring ${project.build.directory}/work/keyring -eclipse.password ${project.basedir}/keyring-password.txt</appArgLine>
          <systemProperties>
            <millrace.home>${maven.multiModuleProjectDirectory}/releng/distribution/target/millrace</millrace.home>
            <millrace.source>${maven.multiModuleProjectDirectory}</millrace.source>
          </systemProperties>
          <environmentVariables><GDK_BACKEND>x11</GDK_BACKEND></environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
