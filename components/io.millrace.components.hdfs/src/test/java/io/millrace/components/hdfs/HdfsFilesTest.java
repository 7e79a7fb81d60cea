package io.millrace.components.hdfs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HdfsFilesTest extends OnHdfs {
  private static final String DEK = "ab".repeat(32);
  private static final String KEYS = "encryption: AES-256-GCM, dek: '${env:DEK}', iv: '${env:IV}'";

  private static final String WRITE =
      """
      context: {codec: none, append: false, duplicate: abandon}
      components:
        rows: {type: FileInputDelimited, path: in.csv, header: false, schema: {id: int, name: string}}
        write:
          type: HdfsOutput
          from: rows
          outputDirectory: ${env:F}/out
          fileName: a.csv
          compression: ${codec}
          appendMode: ${append}
          duplicateFileOpType: ${duplicate}
      """;

  private static final String READ =
      """
      components:
        read: {type: HdfsInput, path: '${env:F}/out', schema: {id: int, name: string}}
        save: {type: FileOutputDelimited, from: read, path: back.csv, header: false}
      """;

  private Result action(String settings, String... options) {
    return workspace.run("components:\n  it: {" + settings + "}\n", options);
  }

  private static String rows(int count) {
    Random random = new Random(7);
    return IntStream.range(0, count)
        .mapToObj(id -> id + ",\"Núñez, " + random.nextLong() + "\"\n")
        .collect(Collectors.joining());
  }

  private static byte[] readByHadoop(String file) throws IOException {
    CompressionCodec codec =
        new CompressionCodecFactory(new Configuration()).getCodec(new Path(file));
    try (InputStream in = codec.createInputStream(HDFS.files().open(new Path(file)))) {
      return in.readAllBytes();
    }
  }

  @ParameterizedTest
  @CsvSource({"deflate,deflate", "gzip,gz", "bzip2,bz2", "lz4,lz4", "snappy,snappy"})
  void hadoopReadsEachCodecAndAFileCutShortIsAnError(String codec, String ending)
      throws IOException {
    String text = rows(12_000);
    workspace.write("in.csv", text);
    String file = folder + "/out/a.csv." + ending;

    workspace.run(WRITE, "--set", "codec=" + codec).succeeds();
    assertThat(new String(readByHadoop(file), UTF_8)).isEqualTo(text.replace("\n", "\r\n"));
    workspace.write("read.job.yaml", READ);
    workspace.runFile("read").succeeds();
    assertThat(workspace.read("back.csv")).isEqualTo(text);

    byte[] whole = HDFS.bytes(file);
    HDFS.write(file, Arrays.copyOf(whole, whole.length - 40));
    workspace.runFile("read").exits(1).says("cut short");
  }

  @Test
  void aDirectoryWithFilesNeedsAppendModeAndADuplicateARule() throws IOException {
    workspace.write("in.csv", "1,a\n");
    workspace.run(WRITE).succeeds();
    workspace.write("in.csv", "2,b\n");
    String file = folder + "/out/a.csv";

    workspace.run(WRITE).exits(1).says("already holds files", "appendMode");
    workspace.run(WRITE, "--set", "append=true").exits(1).says("duplicateFileOpType");
    workspace.run(WRITE, "--set", "append=true", "--set", "duplicate=skip").succeeds().says("kept");
    assertThat(HDFS.read(file)).isEqualTo("1,a\r\n");

    HDFS.files().setPermission(new Path(file), new FsPermission("600"));
    workspace.run(WRITE, "--set", "append=true", "--set", "duplicate=replace").succeeds();
    assertThat(HDFS.read(file)).isEqualTo("2,b\r\n");
    assertThat(HDFS.files().getFileStatus(new Path(file)).getPermission()).hasToString("rw-------");

    workspace.write("in.csv", "3,longer\n");
    workspace.run(WRITE, "--set", "append=true", "--set", "duplicate=skip").succeeds();
    assertThat(HDFS.read(file)).isEqualTo("3,longer\r\n");
    assertThat(HDFS.names(folder + "/out")).containsExactly("a.csv");
  }

  @Test
  void aFileOfManyBlocksIsReadWholeAndInOrder() throws IOException {
    String text = rows(300_000).replace("Núñez", "two\nlines");
    try (OutputStream out =
        HDFS.files().create(new Path(folder + "/out/big"), true, 4096, (short) 1, 1 << 20)) {
      out.write(text.getBytes(UTF_8));
    }
    HDFS.write(folder + "/out/_SUCCESS", "not a row");

    workspace.run(READ, "--threads", "4").succeeds();

    assertThat(workspace.read("back.csv").equals(text)).isTrue();
  }

  @Test
  void putCopiesATreeAndSkipsWhatIsThere() throws IOException {
    workspace.write("in/a.txt", "a");
    workspace.write("in/sub/b b%20.txt", "b");
    String put =
        "type: HdfsPut, source: in, outputDirectory: '${env:F}', appendMode: true, duplicateFileOpType: skip";

    assertThat(action(put).succeeds().counter("it", "NB_FILE")).isEqualTo(2);
    workspace.write("in/a.txt", "longer");
    Result again = action(put).succeeds();

    assertThat(again.counter("it", "NB_FILE_SKIPPED")).isEqualTo(1);
    assertThat(HDFS.read(folder + "/a.txt")).isEqualTo("longer");
    assertThat(HDFS.read(folder + "/sub/b b%20.txt")).isEqualTo("b");
    assertThat(HDFS.names(folder)).containsExactly("a.txt", "sub");
  }

  @Test
  void encryptionHasAFreshNonceAndAnyChangeYieldsNoOutput() throws IOException {
    String text = rows(9000);
    workspace.env("DEK", DEK).env("IV", "cd".repeat(16));
    workspace.write("in/a", text);
    workspace.write("in/b", text);
    action("type: HdfsPut, source: in, outputDirectory: '${env:F}', " + KEYS).succeeds();
    String get = "type: HdfsGet, source: '${env:F}', outputDirectory: back, " + KEYS;
    byte[] first = HDFS.bytes(folder + "/a");
    byte[] second = HDFS.bytes(folder + "/b");
    assertThat(Arrays.copyOfRange(first, 100, 116))
        .isNotEqualTo(Arrays.copyOfRange(second, 100, 116));

    workspace.env("DEK", "ef".repeat(32));
    assertThat(action(get, "--debug").err()).contains("cannot decrypt").doesNotContain("efefef");
    workspace.env("DEK", DEK).env("IV", "00".repeat(16));
    action(get).exits(1).says("cannot decrypt");
    workspace.env("IV", "CD".repeat(16));
    byte[] changed = second.clone();
    changed[changed.length - 100] ^= 1;
    int twoSegments = 8 + (2 << 16);
    for (byte[] damaged :
        List.of(changed, Arrays.copyOf(second, twoSegments), Arrays.copyOf(second, 48))) {
      HDFS.write(folder + "/b", damaged);
      action(get).exits(1).says("cannot decrypt");
    }
    assertThat(workspace.path("back")).doesNotExist();

    HDFS.write(folder + "/b", second);
    action(get).succeeds();
    assertThat(workspace.read("back/b")).isEqualTo(text);
  }

  @Test
  void listsFindsAndDeletes() throws IOException {
    HDFS.write(folder + "/d/a.csv", "1");
    HDFS.write(folder + "/d/e/b.csv", "22");
    HDFS.write(folder + "/d/_SUCCESS", "");
    HDFS.files().setOwner(new Path(folder + "/d"), "etl", null);
    HDFS.files().setOwner(new Path(folder + "/d/e"), "etl", null);

    Result listed =
        workspace.run(
            """
            components:
              list: {type: HdfsList, path: '${env:F}/d', recursive: true}
              show: {type: LogRow, from: list, format: json}
              found: {type: HdfsExists, path: '${env:F}/**.csv'}
              absent: {type: HdfsExists, path: '${env:F}/none'}
              say: {type: Warn, after: [found, absent], message: '${found.EXISTS} and ${absent.EXISTS}'}
            """);
    assertThat(listed.succeeds().says("true and false").printedRows())
        .extracting(row -> row.get("name") + " " + row.get("size"))
        .containsExactly("a.csv 1", "b.csv 2");
    assertThat(listed.counter("found", "NB_FILE")).isEqualTo(2);

    action("type: HdfsDelete, path: '${env:F}/d'").exits(1).says("recursive");
    action("type: HdfsDelete, path: '/*', recursive: true").exits(1).says("never deleted");
    action("type: HdfsDelete, path: '${env:F}/d', recursive: true").succeeds();
    assertThat(HDFS.names(folder)).isEmpty();
  }

  @Test
  void aFileAtAUriMayBeZippedAndKeptButNotSplit() throws IOException {
    String job =
        """
        components:
          rows: {type: FixedFlowInput, schema: {id: int}, rows: [[1], [2]]}
          text: {type: FileOutputDelimited, from: rows, path: '${env:F}/a.csv', %s}
        """;

    workspace
        .run(job.formatted("rowsPerFile: 1"))
        .says("only a local file can be written in parts");
    workspace.run(job.formatted("zip: true, replace: false")).succeeds();
    workspace
        .run(job.formatted("zip: true, replace: false, header: false"))
        .exits(1)
        .says("a.zip exists already");

    assertThat(HDFS.names(folder)).containsExactly("a.zip");
    try (ZipInputStream zip = new ZipInputStream(HDFS.files().open(new Path(folder + "/a.zip")))) {
      assertThat(zip.getNextEntry().getName()).isEqualTo("a.csv");
      assertThat(zip).hasContent("id\n1\n2\n");
    }
  }

  @Test
  void otherFileComponentsTakeUris() throws IOException {
    String job =
        """
        components:
          rows: {type: FixedFlowInput, schema: {id: int}, rows: [[1], [2]]}
          text: {type: FileOutputDelimited, from: rows, path: '${env:F}/a.csv', append: true}
          columns: {type: FileOutputParquet, from: rows, path: '${env:F}/new/a.parquet'}
          back: {type: FileInputParquet, after: columns, path: '${env:F}/new'}
          show: {type: LogRow, from: back, format: csv}
        """;

    workspace.run(job).succeeds();

    assertThat(workspace.run(job).succeeds().out()).isEqualTo("id\n1\n2\n");
    assertThat(HDFS.read(folder + "/a.csv")).isEqualTo("id\n1\n2\n1\n2\n");
    assertThat(HDFS.names(folder)).containsExactly("a.csv", "new");
  }
}
