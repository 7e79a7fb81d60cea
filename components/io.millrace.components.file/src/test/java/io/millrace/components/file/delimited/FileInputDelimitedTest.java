package io.millrace.components.file.delimited;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.FileFormat;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileInputDelimitedTest {
  /** The input's settings are one line of the job, so that each test shows its own. */
  private static final String JOB =
      """
      job: read
      components:
        in: {type: FileInputDelimited, %s}
        log: {type: LogRow, from: in, format: csv}
      """;

  private static final String IDS = "path: '%s', schema: {id: int}";

  private Workspace workspace;

  @BeforeEach
  void createWorkspace(@TempDir Path directory) {
    workspace = new Workspace(directory);
  }

  private Result read(String settings, String... options) {
    return workspace.run(JOB.formatted(settings), options);
  }

  private Result readIds(String path) {
    return read(IDS.formatted("${env:FILES}"), withFiles(path));
  }

  private String[] withFiles(String path) {
    workspace.env("FILES", path);
    return new String[] {"--threads", "3"};
  }

  static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  @Test
  void aGlobReadsItsFilesInTheOrderOfTheirNames() {
    workspace.write("in/b.csv", "id\n7\n");
    workspace.write("in/a.csv", "id\n");
    workspace.write("in/c.csv", "x;ID\n;8\n");
    workspace.write("in/2026/01/d.csv", "id\n1\n");
    workspace.write("in/.hidden.csv", "id\n99\n");
    workspace.write("in/.millrace-1f.tmp", "id\n98\n");
    workspace.write("in/r[1].txt", "id\n5\n");

    assertThat(readIds("in/[ab].csv").succeeds().out()).isEqualTo("id\n7\n");
    assertThat(readIds("in/**/*.csv").succeeds().out()).isEqualTo("id\n1\n7\n8\n");
    assertThat(readIds("**.{csv,txt}").succeeds().out()).isEqualTo("id\n1\n7\n8\n5\n");
    assertThat(readIds("in/*").succeeds().out()).isEqualTo("id\n7\n8\n5\n");
    assertThat(readIds("in/.*").succeeds().out()).isEqualTo("id\n99\n");
    assertThat(readIds("in/r[1].txt").succeeds().out()).isEqualTo("id\n5\n");
    assertThat(readIds(workspace.path("i?/*/01/d.csv").toString()).succeeds().out())
        .isEqualTo("id\n1\n");
  }

  @Test
  void nothingToReadFailsUnlessAllowed() {
    workspace.write("in/a.txt", "");

    readIds("in/*.csv").exits(1).says("no file matches in/*.csv", "allowEmpty");
    readIds("in.csv").exits(1).says("there is no file in.csv");
    readIds("in").exits(1).says("in is a folder");
    readIds("in/[a").exits(1).says("no valid glob");
    assertThat(read(IDS.formatted("*.csv") + ", allowEmpty: true").succeeds().rows("in")).isZero();
  }

  @Test
  void gzipIsUndoneInAllItsMembersAndDamageStopsTheJob() throws IOException {
    byte[] first = gzip("id\n1\n");
    workspace.write("in.gz", first);
    Files.write(workspace.path("in.gz"), gzip("2\n"), StandardOpenOption.APPEND);
    workspace.write("unnamed", gzip("id\n" + "3\n".repeat(300_000)));
    workspace.write("cut.gz", Arrays.copyOf(first, first.length - 3));

    assertThat(readIds("in.gz").succeeds().out()).isEqualTo("id\n1\n2\n");
    assertThat(readIds("unnamed").succeeds().rows("in")).isEqualTo(300_000);
    readIds("cut.gz")
        .exits(1)
        .says("cannot read cut.gz: its compressed data is damaged or cut short");
  }

  @Test
  void aRejectLinkGetsTheRecordAndWhereItStood() {
    workspace.write("a.csv", "id,n\n1,\"x\ny\"\nseven,kept\n");

    Result result =
        workspace.run(
            """
            job: rejects
            components:
              in: {type: FileInputDelimited, path: '*.csv', schema: {id: int, n: string}}
              log: {type: LogRow, from: in.reject, format: csv}
            """);

    assertThat(result.succeeds().out())
        .endsWith(
            "\n,kept,INVALID_VALUE,column id: 'seven' is not a valid int,\"seven,kept\",a.csv,4\n");
  }

  @Test
  void rowsRejectsAndFormatsAreTheSameAtAnyThreadCount() {
    StringBuilder text = new StringBuilder("id;day;note\n");
    for (int i = 0; i < 60_000; i++) {
      text.append(i % 9000 == 1 ? "x" : i).append(i == 59_000 ? ";25.04.2026;" : ";03.04.2026;");
      text.append(i % 3 == 0 ? "\"a\n9;03.04.2026;b\"\n" : "5\" disk\n");
    }
    workspace.write("in.csv", text.toString());
    String settings = "path: in.csv, schema: {id: int, day: date, note: string}";

    Result one =
        read(settings, "--threads", "1").exits(3).says("column day is read with pattern d.M.yyyy");
    List<Object> lines = one.rejects("in").stream().map(reject -> reject.get("errorLine")).toList();
    Result many = read(settings, "--threads", "7").exits(3);

    assertThat(one.rows("in")).isEqualTo(59_993);
    assertThat(many.out().equals(one.out())).isTrue();
    assertThat(lines).hasToString("[4, 12004, 24004, 36004, 48004, 60004, 72004]");
    assertThat(many.rejects("in").stream().map(reject -> reject.get("errorLine"))).isEqualTo(lines);
  }

  @Test
  void withoutASchemaTheFileGivesOneThatChangesNoValue() {
    String text = "Order No,zip,price,day\n1,007,1.50,2026-01-31\n2,12,,\n";
    workspace.write("in.csv", text);

    assertThat(read("path: in.csv").succeeds().out()).isEqualTo(text);
  }

  @Test
  void theSettingsOfAnOldExportWorkTogether() {
    workspace.write(
        "in.txt",
        "junk\nNr::Wer::Tag::Betrag\n 1 ::'M\\'üller'::03/04/26::1.250\n2::\\N::\\N::\\N\n3::c::\\N::0\nSumme\n"
            .getBytes(ISO_8859_1));

    Result result =
        read(
            "path: in.txt, separator: '::', quote: \"'\", escape: '\\', nullText: '\\N', trim: true,"
                + " encoding: windows-1252, skipLines: 1, footerLines: 1, limit: 2, bindBy: position,"
                + " decimalSeparator: ',', schema: {id: int, name: string,"
                + " day: {type: date, pattern: dd/MM/yy}, amount: 'decimal(9,2)'}");

    assertThat(result.succeeds().out())
        .isEqualTo("id,name,day,amount\n1,M'üller,2026-04-03,1250.00\n2,,,\n");
  }

  @Test
  void mistakesInSettingsAreFoundByCheck() {
    Result result = workspace.check(JOB.formatted("path: a, quote: ab, schema: {d: date}"));

    assertThat(result.exits(2).out() + result.err()).contains("quote must be one ASCII character");
  }

  @Test
  void aGuessGivesSettingsAndNamesThatExpressionsCanUse() throws IOException {
    Path file =
        workspace.write(
            "sales.csv", "Sales\nItem ID;Price (€);Sold On;Due\n007;0,10;31.01.2026;03/04/2026\n");
    FileInputDelimited format = new FileInputDelimited();

    FileFormat.Guess guess = format.guess(file);

    assertThat(format.recognizes(file)).isTrue();
    assertThat(guess.settings()).isEqualTo(Map.of("separator", ";", "decimalSeparator", ","));
    assertThat(guess.schema().columns())
        .containsExactly(
            Column.of("item_id", DataType.STRING),
            Column.of("price", DataType.decimal(18, 2)).withSource("Price (€)"),
            Column.of("sold_on", DataType.DATE).withPattern("d.M.yyyy"),
            Column.of("Due", DataType.STRING));
    assertThat(guess.notes()).anyMatch(note -> note.contains("Due is left a string"));
  }
}
