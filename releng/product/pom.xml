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
        <configuration>
          <products><product><id>millrace-studio</id><rootFolder>millrace-studio</rootFolder></product></products>
        </configuration>
        <executions>
          <execution>
            <goals><goal>materialize-products</goal></goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- For a release: an archive for each system, with the command line in its folder "millrace". -->
    <profile>
      <id>all-platforms</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <version>3.1.0</version>
            <executions>
              <execution>
                <phase>pre-integration-test</phase>
                <goals><goal>run</goal></goals>
                <configuration>
                  <target>
                    <copy todir="target/products/millrace-studio" enablemultiplemappings="true">
                      <fileset dir="../distribution/target" includes="millrace/**"/>
                      <fileset dir="../packages/target/additions" includes="millrace/**"/>
                      <compositemapper>
                        <globmapper from="*" to="linux/gtk/x86_64/millrace-studio/*"/>
                        <globmapper from="*" to="win32/win32/x86_64/millrace-studio/*"/>
                        <globmapper from="*" to="macosx/cocoa/aarch64/millrace-studio.app/Contents/Eclipse/*"/>
                      </compositemapper>
                    </copy>
                    <chmod dir="target/products" includes="**/millrace/bin/*" perm="755"/>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.eclipse.tycho</groupId>
            <artifactId>tycho-p2-director-plugin</artifactId>
            <executions>
              <execution>
                <id>archive</id>
                <phase>verify</phase>
                <goals><goal>archive-products</goal></goals>
                <configuration>
                  <formats><linux>tar.gz</linux><macosx>tar.gz</macosx></formats>
                  <!-- GNU tar warns of this header for every file. -->
                  <storeCreationTime>false</storeCreationTime>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
