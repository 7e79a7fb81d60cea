package io.millrace.components.file.manage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileActionsTest {
  @TempDir Path folder;
  private Workspace workspace;

  @BeforeEach
  void writeFiles() {
    workspace = new Workspace(folder);
    workspace.write("in/a.csv", "a");
    workspace.write("in/deep/é[1].csv", "b");
  }

  private Result run(String settings) {
    return workspace.run("components:\n  step: {" + settings + "}\n");
  }

  @Test
  void aCopyKeepsFoldersTimesAndPrivacy() throws IOException {
    Files.setPosixFilePermissions(
        workspace.path("in/a.csv"), PosixFilePermissions.fromString("rw-------"));
    Files.setLastModifiedTime(workspace.path("in/a.csv"), FileTime.fromMillis(86_400_000));

    assertThat(
            run("type: FileCopy, source: in, destination: out")
                .succeeds()
                .counter("step", "NB_FILE"))
        .isEqualTo(2);

    assertThat(workspace.read("out/deep/é[1].csv")).isEqualTo("b");
    assertThat(Files.getPosixFilePermissions(workspace.path("out/a.csv"))).hasSize(2);
    assertThat(Files.getLastModifiedTime(workspace.path("out/a.csv")).toMillis())
        .isEqualTo(86_400_000);
  }

  @Test
  void aFileInTheWayStopsAMoveBeforeItBegins() {
    workspace.write("out/deep/é[1].csv", "old");

    run("type: FileCopy, source: 'in/**/*.csv', destination: out, move: true")
        .exits(1)
        .says("set replace");
    assertThat(workspace.path("in/a.csv")).exists();

    run("type: FileCopy, source: 'in/**/*.csv', destination: out, move: true, replace: true")
        .succeeds();
    assertThat(workspace.read("out/deep/é[1].csv")).isEqualTo("b");
    assertThat(workspace.path("in/a.csv")).doesNotExist();
  }

  /** A link is moved as a file on another disk is: by a copy. */
  @Test
  void movesMoreFilesByCopyingThanWaitAtOnce() throws IOException {
    Path links = Files.createDirectory(workspace.path("links"));
    for (int file = 0; file < 230; file++) {
      Files.createSymbolicLink(
          links.resolve(file + ".txt"), workspace.write("real/" + file, "n" + file));
    }

    Result result = run("type: FileCopy, source: links, destination: out, move: true").succeeds();

    assertThat(result.counter("step", "NB_FILE")).isEqualTo(230);
    assertThat(links).isEmptyDirectory();
    assertThat(workspace.path("out").toFile().list()).hasSize(230);
    for (int file = 0; file < 230; file++) {
      assertThat(workspace.read("out/" + file + ".txt")).isEqualTo("n" + file);
    }
  }

  @Test
  void aFileIsNotMovedOntoItself() {
    run("type: FileCopy, source: in/a.csv, destination: in, move: true, replace: true")
        .exits(1)
        .says("itself");
    run("type: FileCopy, source: in/a.csv, destination: in, name: b.csv, move: true").succeeds();

    assertThat(workspace.read("in/b.csv")).isEqualTo("a");
  }

  @Test
  void deletingNeedsLeaveForAFolderAndFollowsNoLink() throws IOException {
    Files.createSymbolicLink(
        workspace.path("in/link"), workspace.write("other/keep", "k").getParent());

    run("type: FileDelete, path: in").exits(1).says("recursive");
    run("type: FileDelete, path: ./, recursive: true").exits(1).says("working directory");
    run("type: FileDelete, path: ''").exits(1).says("empty");
    assertThat(run("type: FileDelete, path: 'in/*.csv'").succeeds().counter("step", "NB_FILE"))
        .isEqualTo(1);
    run("type: FileDelete, path: in, recursive: true").succeeds();
    run("type: FileDelete, path: in, recursive: true").succeeds();

    assertThat(workspace.path("in")).doesNotExist();
    assertThat(workspace.read("other/keep")).isEqualTo("k");
  }

  @Test
  void aTemporaryFileThatAKillLeftGoesWithTheNextRun() {
    workspace.write("tmp/.millrace-1.tmp", "");
    workspace.write("tmp/.millrace-1.tmp.d/millrace1.tmp", "rows");

    workspace
        .env("TMPDIR", workspace.path("tmp").toString())
        .run(
            """
            components:
              scratch: {type: TemporaryFile}
              say: {type: Warn, after: scratch, message: '${scratch.FILEPATH}'}
            """)
        .succeeds()
        .says(".tmp.d");

    assertThat(workspace.path("tmp")).isEmptyDirectory();
  }

  @Test
  void aTemporaryFileInItsOwnFolderGoesWithTheRunAfterAKill() throws Exception {
    String job =
        """

        components:
          scratch: {type: TemporaryFile, folder: tmp, suffix: .csv}
          wait: {type: FileInputDelimited, after: scratch, path: '${env:INPUT}', schema: {id: int}}
          show: {type: LogRow, from: wait}
        """;
    workspace.write("tmp/millrace1.csv", "another's");
    workspace.write("in.csv", "id\n1\n");
    workspace.write("wait.job.yaml", job);
    Process run = workspace.env("INPUT", "/dev/stdin").start(List.of(), "run", "wait");
    while (workspace.path("tmp").toFile().list().length < 3) {
      assertThat(run.waitFor(20, TimeUnit.MILLISECONDS)).isFalse();
    }
    run.destroyForcibly().waitFor();

    workspace.env("INPUT", "in.csv").runFile("wait").succeeds();

    assertThat(workspace.path("tmp").toFile().list()).containsExactly("millrace1.csv");
  }

  @Test
  void aTemporaryFileLastsAsLongAsItsJob() {
    Result result =
        workspace.run(
            """
        components:
          scratch: {type: TemporaryFile, folder: tmp}
          there: {type: FileExists, after: scratch, path: 'tmp/*.tmp'}
          facts: {type: FileProperties, after: there, when: globals.there.EXISTS, path: '${scratch.FILEPATH}', checksum: md5}
          show: {type: LogRow, from: facts, format: json}
        """);

    assertThat(result.succeeds().printedRows())
        .singleElement()
        .extracting(row -> row.get("checksum"))
        .isEqualTo("d41d8cd98f00b204e9800998ecf8427e");
    assertThat(workspace.path("tmp")).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"zip", "tar", "TAR.GZ"})
  void anArchiveUnpacksToWhatWasPacked(String ending) {
    run("type: FileArchive, source: in, target: all." + ending).succeeds();
    run("type: FileUnarchive, source: 'all.*', destination: out").succeeds();

    assertThat(workspace.read("out/a.csv") + workspace.read("out/deep/é[1].csv")).isEqualTo("ab");
  }

  @Test
  void unpackedFilesAndFoldersAreAsPrivateAsTheArchiveSays() throws IOException {
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(Files.newOutputStream(workspace.path("x.tar")))) {
      for (String line : List.of("./ 700", "own/ 700", "empty/ 755", "own/key 400", "run 4700")) {
        TarArchiveEntry entry = new TarArchiveEntry(line.split(" ")[0]);
        entry.setMode(Integer.parseInt(line.split(" ")[1], 8));
        tar.putArchiveEntry(entry);
        tar.closeArchiveEntry();
      }
    }

    run("type: FileUnarchive, source: x.tar, destination: out").succeeds();
    run("type: FileArchive, source: out, target: again.tar").succeeds();
    run("type: FileUnarchive, source: again.tar, destination: again").succeeds();

    assertThat(workspace.path("out/empty")).isEmptyDirectory();
    assertThat(
            List.of(mode("out/own"), mode("out/own/key"), mode("out/run"), mode("again/own/key")))
        .containsExactly("700", "600", "700", "600");
  }

  private String mode(String path) throws IOException {
    return Integer.toOctalString(
        (Integer) Files.getAttribute(workspace.path(path), "unix:mode") & 07777);
  }

  @ParameterizedTest
  @ValueSource(strings = {"zip", "tgz"})
  void moreFilesThanCanWaitAreAllUnpacked(String ending) {
    IntStream.range(0, 210).forEach(n -> workspace.write("many/" + n % 3 + "/" + n, "of " + n));
    run("type: FileArchive, source: many, target: all." + ending).succeeds();

    Result result = run("type: FileUnarchive, source: 'all.*', destination: out").succeeds();

    assertThat(result.counter("step", "NB_FILE")).isEqualTo(210);
    IntStream.range(0, 210)
        .forEach(n -> assertThat(workspace.read("out/" + n % 3 + "/" + n)).isEqualTo("of " + n));
  }

  @Test
  void gzipHoldsOneFile() {
    run("type: FileArchive, source: in, target: x.csv.gz").exits(1).says("holds one file");
    String pieces =
        IntStream.range(0, 600_000).mapToObj(String::valueOf).collect(Collectors.joining("\n"));
    workspace.write("in/a.csv", pieces);
    run("type: FileArchive, source: in/a.csv, target: x.csv.gz").succeeds();
    run("type: FileUnarchive, source: x.csv.gz, destination: out").succeeds();

    assertThat(workspace.read("out/x.csv")).isEqualTo(pieces);
  }

  private byte[] zip(Charset names, String last, int lastSize) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes, names)) {
      zip.setLevel(lastSize > 1000 ? 6 : 0);
      zip.putNextEntry(new ZipEntry("first"));
      zip.write("content".getBytes(UTF_8));
      zip.putNextEntry(new ZipEntry(last));
      zip.write(new byte[lastSize]);
    }
    return bytes.toByteArray();
  }

  private Result unzip(byte[] archive, String more) {
    workspace.write("x.zip", archive);
    return run("type: FileUnarchive, source: x.zip, destination: out" + more);
  }

  @ParameterizedTest
  @ValueSource(strings = {"../outside", "a\\..\\..\\outside", "link/outside"})
  void noEntryLeavesItsFolder(String name) throws IOException {
    Files.createSymbolicLink(Files.createDirectory(workspace.path("out")).resolve("link"), folder);

    unzip(zip(UTF_8, name, 1), "").exits(1).says("would leave");

    assertThat(workspace.path("outside")).doesNotExist();
    assertThat(workspace.path("out/first")).doesNotExist();
  }

  @Test
  void aDamagedOrSwollenArchiveUnpacksNothing() throws IOException {
    byte[] whole = zip(UTF_8, "last", 1);

    unzip(new String(whole, ISO_8859_1).replace("content", "cOntent").getBytes(ISO_8859_1), "")
        .exits(1)
        .says("first is damaged");
    unzip(Arrays.copyOf(whole, whole.length - 30), "").exits(1).says("cannot unpack", "damaged");
    unzip(zip(UTF_8, "zeros", 101 << 20), "").exits(1).says("maxRatio");

    assertThat(workspace.path("out")).doesNotExist();
  }

  @Test
  void namesFromWindowsNeedTheirEncoding() throws IOException {
    byte[] archive = zip(Charset.forName("IBM437"), "Köln", 1);

    unzip(archive, "").exits(1).says("set encoding");
    unzip(archive, ", encoding: IBM437").succeeds();

    assertThat(workspace.path("out/Köln")).exists();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1024, 1100})
  void aTarThatIsCutBetweenItsFilesUnpacksNothing(int length) throws IOException {
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(Files.newOutputStream(workspace.path("two.tar")))) {
      for (String name : List.of("a", "b")) {
        tar.putArchiveEntry(
            new TarArchiveEntry(name) {
              {
                setSize(1);
                setModTime(0);
              }
            });
        tar.write('x');
        tar.closeArchiveEntry();
      }
    }
    workspace.write(
        "two.tar", Arrays.copyOf(Files.readAllBytes(workspace.path("two.tar")), length));

    run("type: FileUnarchive, source: two.tar, destination: out").exits(1).says("cut short");

    assertThat(workspace.path("out")).doesNotExist();
  }

  @Test
  void whatFollowsAGzipMemberIsAnotherOrPadding() throws IOException {
    run("type: FileArchive, source: in/a.csv, target: a.gz").succeeds();
    byte[] member = Files.readAllBytes(workspace.path("a.gz"));
    String read = "type: FileInputDelimited, path: a.gz, header: false, schema: {a: string}";
    String unpack = "type: FileUnarchive, source: a.gz, destination: out, replace: true";

    byte[] padded = Arrays.copyOf(member, 100_000);
    workspace.write("a.gz", padded);
    run(unpack).succeeds();
    run(read).succeeds();

    System.arraycopy(member, 1, padded, member.length + 1, member.length - 1);
    for (int length : List.of(member.length + 5, padded.length)) {
      workspace.write("a.gz", Arrays.copyOf(padded, length));
      run(unpack).exits(1).says("damaged");
      run(read).exits(1).says("damaged");
    }
  }
}
