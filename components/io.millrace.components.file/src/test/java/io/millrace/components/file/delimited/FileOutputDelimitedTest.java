package io.millrace.components.file.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileOutputDelimitedTest {
  private static final String JOB =
      """
      job: write
      components:
        in: {type: FileInputDelimited, path: in.csv, schema: {id: int, name: string}, dieOnError: true}
        out: {type: FileOutputDelimited, from: in, %s}
      """;

  private static final String ROWS = "id,name\n1,\"\"\n2,\n3,\"é, \"\"x\"\"\"\n";

  private Workspace workspace;

  @BeforeEach
  void createWorkspace(@TempDir Path directory) {
    workspace = new Workspace(directory);
    workspace.write("in.csv", ROWS);
  }

  private Result write(String settings) {
    return workspace.run(JOB.formatted(settings), "--threads", "3");
  }

  private List<Path> temporaryFiles() throws IOException {
    try (Stream<Path> files = Files.list(workspace.path(""))) {
      return files.filter(file -> file.toString().endsWith(".tmp")).toList();
    }
  }

  @Test
  void nullAndTheEmptyStringSurviveAndFoldersAreCreated() {
    write("path: a/b/out.csv").succeeds();

    assertThat(workspace.read("a/b/out.csv")).isEqualTo(ROWS);
  }

  @Test
  void aOneColumnFileSurvivesBeingRewrittenInPlace() {
    String text = "name\n\n\"\"\na\n\n";
    workspace.write("in.csv", text);

    Result result =
        workspace.run(JOB.replace("id: int, ", "").formatted("path: in.csv")).succeeds();

    assertThat(result.rows("out")).isEqualTo(4);
    assertThat(workspace.read("in.csv")).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"path: out.csv", "path: out.csv, append: true", "path: new/out.csv"})
  void aFailureLeavesEverythingAsItWas(String settings) throws IOException {
    workspace.write("out.csv", ROWS);
    workspace.write("in.csv", "id,name\n" + "1,a\n".repeat(200_000) + "bad,b\n");

    write(settings).exits(1);

    assertThat(workspace.read("out.csv")).isEqualTo(ROWS);
    assertThat(workspace.path("new")).doesNotExist();
    assertThat(temporaryFiles()).isEmpty();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLinkIsFollowedAndPermissionsAreKept() throws IOException {
    Path real = workspace.write("real/data.csv", "old");
    Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
    Files.createSymbolicLink(workspace.path("out.csv"), Path.of("real/data.csv"));

    write("path: out.csv").succeeds();

    assertThat(workspace.path("out.csv")).isSymbolicLink();
    assertThat(workspace.read("real/data.csv")).isEqualTo(ROWS);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
        .isEqualTo("rw-r-----");

    Files.delete(real);
    write("path: out.csv").succeeds();
    assertThat(workspace.read("real/data.csv")).isEqualTo(ROWS);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  @Timeout(60)
  void aLiveRunsFileIsSparedAndAKilledRunsIsRemoved() throws Exception {
    workspace.write("out.csv", "old");
    workspace.call("mkfifo", "pipe").succeeds();
    workspace.write("stuck.job.yaml", JOB.replace("in.csv", "pipe").formatted("path: out.csv"));
    Process stuck = workspace.start(List.of(), "run", "stuck.job.yaml");
    // Opening the pipe returns once the job reads it, which is after its output is staged.
    try (OutputStream feed = Files.newOutputStream(workspace.path("pipe"))) {
      feed.write(ROWS.getBytes(UTF_8));
      write("path: other.csv").succeeds();
      assertThat(temporaryFiles()).hasSize(1);
      stuck.destroyForcibly().waitFor();
    } finally {
      stuck.destroyForcibly();
    }
    assertThat(workspace.read("out.csv")).isEqualTo("old");

    write("path: other.csv").succeeds();

    assertThat(temporaryFiles()).isEmpty();
  }

  @Test
  void appendingWritesOneHeaderAndEndsAnOpenLine() {
    write("path: out.csv, append: true").succeeds();
    assertThat(workspace.read("out.csv")).isEqualTo(ROWS);

    workspace.write("out.csv", "\uFEFFID,Name\r\n0,z");
    write("path: out.csv, append: true").succeeds();
    assertThat(workspace.read("out.csv"))
        .isEqualTo("\uFEFFID,Name\r\n0,z" + ROWS.substring("id,name".length()));

    workspace.write("out.csv", "name,id\nz,0\n");
    write("path: out.csv, append: true").exits(1).says("its header is 'name,id', not 'id,name'");
  }

  @Test
  void twoSinksOnOnePathMustSayThatTheSecondAppends() {
    String job =
        JOB.formatted("path: out.csv")
            + "  again: {type: FileOutputDelimited, from: in, path: ./out.csv%s}\n";

    workspace
        .run(job.formatted(""))
        .exits(1)
        .says("out and again both write", "set append on again");
    assertThat(workspace.path("out.csv")).doesNotExist();

    workspace.run(job.formatted(", append: true")).succeeds();
    assertThat(workspace.read("out.csv")).isEqualTo(ROWS + ROWS.substring("id,name\n".length()));
  }

  @Test
  void gzipIsWrittenInParallelAndAppendedTo() throws IOException {
    String rows =
        IntStream.range(0, 100_000)
            .mapToObj(i -> i + ",n" + i * 7919 + "\n")
            .collect(Collectors.joining());
    workspace.write("in.csv", "id,name\n" + rows);

    write("path: out.csv.gz, append: true").succeeds();
    write("path: out.csv.gz, append: true").succeeds();

    try (InputStream in = new GZIPInputStream(Files.newInputStream(workspace.path("out.csv.gz")))) {
      assertThat(new String(in.readAllBytes(), UTF_8).equals("id,name\n" + rows + rows)).isTrue();
    }
  }

  @Test
  void aCharacterThatTheEncodingLacksRejectsItsRow() throws IOException {
    workspace.write("in.csv", "id,name\n1,é\n2,日本\n3,€\n");

    Result result = write("path: out.csv, encoding: windows-1252").exits(3);

    assertThat(Files.readString(workspace.path("out.csv"), Charset.forName("windows-1252")))
        .isEqualTo("id,name\n1,é\n3,€\n");
    assertThat(result.rejects("out"))
        .singleElement()
        .asString()
        .contains("日本", "U+65E5", "UNMAPPABLE_CHARACTER");
  }

  @Test
  void utf16HasOneMarkHoweverOftenItIsAppendedTo() throws IOException {
    write("path: out.csv, encoding: UTF-16, append: true").succeeds();
    write("path: out.csv, encoding: UTF-16, append: true").succeeds();

    assertThat(Files.readAllBytes(workspace.path("out.csv")))
        .isEqualTo((ROWS + ROWS.substring("id,name\n".length())).getBytes(StandardCharsets.UTF_16));
    write("path: out.csv, append: true").exits(1).says("it is in UTF-16BE");
  }

  @Test
  void withoutQuotesAValueThatWouldShiftColumnsIsRejected() {
    workspace.write("in.csv", "id,name\n1,\n2,null\n3,\"a,b\"\n4,\"\"\n");

    Result result = write("path: out.csv, header: false, quote: '', nullText: 'null'").exits(3);

    assertThat(workspace.read("out.csv")).isEqualTo("1,null\n4,\n");
    assertThat(result.rejects("out"))
        .extracting(reject -> reject.get("errorCode"))
        .containsExactly("NEEDS_QUOTES", "NEEDS_QUOTES");
  }

  @Test
  void aFileForASpreadsheet() {
    String job =
        """
        job: styled
        components:
          in:
            type: FixedFlowInput
            schema: {price: 'decimal(9,2)', day: {type: date, pattern: d.M.yyyy}, note: string}
            rows: [[-0.5, 31.1.2026, null]]
          out: {type: FileOutputDelimited, from: in, path: out.csv, %s}
        """;

    workspace
        .run(job.formatted("decimalSeparator: ',', byteOrderMark: true, lineSeparator: '\\r\\n'"))
        .succeeds();
    assertThat(workspace.read("out.csv"))
        .isEqualTo("\uFEFFprice,day,note\r\n\"-0,50\",2026-01-31,\r\n");

    workspace
        .run(
            job.formatted(
                "separator: tab, quoteAll: true, header: false, patterns: {day: MM/dd/yyyy}"))
        .succeeds();
    assertThat(workspace.read("out.csv")).isEqualTo("\"-0.50\"\t\"01/31/2026\"\t\n");
  }

  @Test
  void noRowsGiveAHeaderOrOnRequestNoFile() throws IOException {
    workspace.write("in.csv", "id,name\n");

    write("path: out.csv, skipIfEmpty: true").succeeds();
    assertThat(workspace.path("out.csv")).doesNotExist();
    assertThat(temporaryFiles()).isEmpty();

    write("path: out.csv").succeeds();
    assertThat(workspace.read("out.csv")).isEqualTo("id,name\n");
  }

  @Test
  void partsTakeThePlaceOfAllEarlierOnesOrOfNone() throws IOException {
    workspace.write("in.csv", "id,name\n1,a\n2,b\n3,c\n4,d\n5,e\n");
    write("path: out.csv, rowsPerFile: 2").succeeds();
    assertThat(workspace.read("out2.csv")).isEqualTo("id,name\n5,e\n");

    workspace.write("in.csv", "id,name\n6,f\n7,€\n8,h\n9,i\n");
    write("path: out.csv, rowsPerFile: 2, encoding: ascii, dieOnError: true").exits(1);
    assertThat(workspace.read("out0.csv")).isEqualTo("id,name\n1,a\n2,b\n");
    assertThat(temporaryFiles()).isEmpty();

    write("path: out.csv, rowsPerFile: 2, encoding: ascii").exits(3);
    assertThat(workspace.read("out0.csv")).isEqualTo("id,name\n6,f\n8,h\n");
    assertThat(workspace.read("out1.csv")).isEqualTo("id,name\n9,i\n");
    assertThat(workspace.path("out2.csv")).doesNotExist();

    workspace.write("in.csv", "id,name\n");
    write("path: out.csv, rowsPerFile: 2, skipIfEmpty: true").succeeds();
    assertThat(workspace.path("out1.csv")).exists();
  }

  @Test
  void aFileThatOnlyLooksLikeAPartIsNotDeleted() {
    workspace.write("in.csv", "id,name\n1,a\n2,b\n");
    workspace.write("out2.csv", "mine");

    write("path: out.csv, rowsPerFile: 1").exits(1).says("out2.csv would be taken for the next");
    write("path: out.csv, rowsPerFile: 1, replace: false").exits(1).says("out2.csv would be");

    assertThat(workspace.path("out0.csv")).doesNotExist();
    workspace.write("out0.csv", "");
    workspace.write("out1.csv", "");
    workspace
        .run(
            """
            components:
              one: {type: FixedFlowInput, schema: {i: int}, rows: [[1], [2]]}
              parts: {type: FileOutputDelimited, from: one, path: out.csv, rowsPerFile: 1}
              other: {type: FileOutputDelimited, from: one, path: out2.csv}
            """)
        .exits(1)
        .says("other and parts both write out2.csv");
    assertThat(workspace.read("out2.csv")).isEqualTo("mine");
  }

  @Test
  void failedPartsLeaveNoFolder() {
    workspace.write("in.csv", "id,name\n1,a\n2,b\n3,€\n");

    write("path: new/out.csv, rowsPerFile: 1, encoding: ascii, dieOnError: true").exits(1);

    assertThat(workspace.path("new")).doesNotExist();
  }

  @Test
  void finishedPartsAreSweptOnlyOnceTheirRunHasEnded() throws IOException {
    workspace.write("in.csv", "id,name\n1,a\n");
    workspace.write(".millrace-1.tmp+0.tmp", "of a run that was killed");
    workspace.write(".millrace-2.tmp+0.tmp", "of a run that is alive");
    try (FileChannel guard =
            FileChannel.open(workspace.write(".millrace-2.tmp", ""), StandardOpenOption.WRITE);
        FileLock unused = guard.lock()) {
      write("path: out.csv").succeeds();
    }
    assertThat(workspace.path(".millrace-1.tmp+0.tmp")).doesNotExist();
    assertThat(workspace.path(".millrace-2.tmp+0.tmp")).exists();

    write("path: out.csv").succeeds();

    assertThat(temporaryFiles()).isEmpty();
  }

  @Test
  void onRequestNoFileIsReplaced() {
    workspace.write("in.csv", "id,name\n1,a\n");
    write("path: out.csv, replace: false").succeeds();

    write("path: out.csv, replace: false, header: false").exits(1).says("out.csv exists already");

    assertThat(workspace.read("out.csv")).isEqualTo("id,name\n1,a\n");
  }

  @Test
  void eachPartMayBeZipped() throws IOException {
    workspace.write("in.csv", "id,name\n1,a\n2,b\n");

    write("path: v1.0/out.csv, rowsPerFile: 1, zip: true").succeeds();

    try (ZipFile zip = new ZipFile(workspace.path("v1.0/out1.zip").toFile())) {
      assertThat(zip.getInputStream(zip.getEntry("out1.csv"))).hasContent("id,name\n2,b\n");
    }
    write("path: out.csv, zip: true, append: true").exits(2).says("cannot be appended to a zip");
  }

  @Test
  void mistakesInSettingsAreFoundByCheck() {
    String settings =
        "path: a, separator: '\"', patterns: {id: yyyy}, encoding: ascii, byteOrderMark: true";

    Result result = workspace.check(JOB.formatted(settings)).exits(2);

    assertThat(result.out() + result.err())
        .contains(
            "quote cannot be part of a separator", "this column is int", "no byte-order mark");
  }

  @Test
  void aPathThatCannotBeAFileIsNamed() {
    workspace.write("folder/x", "");

    write("path: folder").exits(1).says("cannot write folder: it is a folder");
    write("path: in.csv/out.csv")
        .exits(1)
        .says("cannot write in.csv/out.csv", "is a file, not a folder");
  }
}
