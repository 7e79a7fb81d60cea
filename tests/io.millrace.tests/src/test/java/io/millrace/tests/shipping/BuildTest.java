package io.millrace.tests.shipping;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildTest {
  private static final String JOB =
      """
      components:
        rows: {type: FixedFlowInput, schema: rows, rows: [[1]]}
        show: {type: LogRow, from: rows}
      """;

  private Workspace workspace;

  @BeforeEach
  void buildOnce(@TempDir Path folder) {
    workspace = new Workspace(folder);
    save("millrace.yaml", "");
    save("schemas/rows.yaml", "n: int");
    save("a.job.yaml", JOB);
    save("b.job.yaml", "components: {say: {type: Warn, message: hello}}");
    workspace.millrace("build", ".").succeeds().says("wrote dist/a.jar", "wrote dist/b.jar");
  }

  /** A file that is as new as a build is not trusted to be in it. */
  private void save(String name, String text) {
    workspace.write(name, text).toFile().setLastModified(System.currentTimeMillis() - 5000);
  }

  @Test
  void writesOnlyTheJarsWhoseFilesHaveChanged() throws IOException {
    workspace.millrace("build", ".").succeeds().says("2 jars are up to date");
    save("schemas/rows.yaml", "m: int");
    workspace.millrace("build", ".").succeeds().says("wrote dist/a.jar", "1 jar is up to date");
    byte[] before = Files.readAllBytes(workspace.path("dist/b.jar"));
    workspace.write("dist/b.jar", "damaged");
    workspace.millrace("build", ".").succeeds().says("wrote dist/b.jar", "1 jar is up to date");
    assertThat(workspace.path("dist/b.jar")).hasBinaryContent(before);
    workspace
        .millrace("build", ".", "--with", "postgresql")
        .succeeds()
        .says("wrote dist/a.jar", "wrote dist/b.jar");
  }

  @Test
  void aJarWithNoFileComponentCanUnpackSqlite() throws Exception {
    save(
        "a.job.yaml",
        JOB
            + "  out: {type: JdbcTableOutput, from: rows, connection: {url: 'jdbc:sqlite:db'}, table: t, actionOnTable: create}");
    workspace.millrace("build", ".").succeeds();
    Path temporary = Files.createDirectory(workspace.path("tmp"));
    workspace.env("TMPDIR", temporary.toString());
    workspace.call(Workspace.java(), "-jar", "dist/a.jar").succeeds();
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void ofALibraryForSeveralJavasEachJavaGetsItsOwnFiles() throws IOException {
    try (JarFile plain = new JarFile(workspace.path("dist/a.jar").toFile())) {
      assertThat(plain.isMultiRelease()).isFalse();
    }
    try (ZipOutputStream library =
        new ZipOutputStream(Files.newOutputStream(workspace.path("x.jar")))) {
      for (int release : new int[] {0, 9, 11, 21}) {
        library.putNextEntry(
            new ZipEntry((release == 0 ? "" : "META-INF/versions/" + release + "/") + "x"));
        library.write(release);
      }
    }
    workspace.millrace("build", "a", "--with", "x.jar").succeeds();
    assertThat(contentOn("17")).isEqualTo(11);
    assertThat(contentOn("21")).isEqualTo(21);
  }

  private int contentOn(String java) throws IOException {
    File jar = workspace.path("dist/a.jar").toFile();
    try (JarFile seen = new JarFile(jar, false, ZipFile.OPEN_READ, Runtime.Version.parse(java))) {
      return seen.getInputStream(seen.getEntry("x")).read();
    }
  }

  @Test
  void aNewJobDoesNotOverwriteTheJarOfAnUnchangedOne() {
    save("other.job.yaml", "job: B\n" + JOB);
    workspace.millrace("build", ".").exits(2).says("other.job.yaml:1:1: ", "both would be one jar");
  }

  @Test
  void aCheckThatHasPassedSeesALaterMistakeInJava() {
    String filtered = JOB + "  big: {type: FilterRow, from: rows, condition: row.n > 0}\n";
    save("a.job.yaml", filtered);
    workspace.millrace("check").succeeds();
    save("schemas/rows.yaml", "n: string");
    workspace.millrace("check").exits(2).says("a.job.yaml:4:");
  }
}
