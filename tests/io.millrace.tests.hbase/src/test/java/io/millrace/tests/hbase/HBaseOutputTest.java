package io.millrace.tests.hbase;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.support.hbase.HBaseTable;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import io.millrace.testkit.hadoop.Hdfs;
import io.millrace.testkit.hbase.HBase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.coprocessor.BulkLoadObserver;
import org.apache.hadoop.hbase.coprocessor.ObserverContext;
import org.apache.hadoop.hbase.coprocessor.RegionCoprocessor;
import org.apache.hadoop.hbase.coprocessor.RegionCoprocessorEnvironment;
import org.apache.hadoop.hbase.regionserver.BloomType;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HBaseOutputTest {
  private static final HBase HBASE = HBase.shared();

  /** One job for most tests, since compiling costs more than running. */
  private static final String JOB =
      """
      context: {table: t, onTable: none, onData: upsert, bulk: false, escape: true, die: false}
      components:
        rows:
          type: FileInputDelimited
          path: in.csv
          schema: {a: string, b: string, n: int, note: string}
          dieOnError: ${die}
        out:
          type: HBaseOutput
          from: rows
          table: ${table}
          actionOnTable: ${onTable}
          actionOnData: ${onData}
          bulkLoad: ${bulk}
          rowKey: [a, b]
          escapeKey: ${escape}
          mapping: {note: "more:text"}
          versions: 3
          splitKeys: [m]
      """;

  @TempDir static Path folder;
  private static Workspace workspace;

  @BeforeAll
  static void start() {
    workspace = new Workspace(folder).env("HBASE_CONF_DIR", HBASE.configDirectory().toString());
  }

  /** Runs the job on lines that are split by spaces. */
  private static Result load(String lines, String... settings) {
    workspace.write("in.csv", "a,b,n,note\n" + lines.replace(' ', '\n'));
    return workspace.run(
        JOB, Stream.of(settings).flatMap(s -> Stream.of("--set", s)).toArray(String[]::new));
  }

  /** Table t with only these rows. Deleting is much quicker than making a table. */
  private static void given(String... rows) throws Exception {
    if (!HBASE.exists("t")) {
      load("", "onTable=create").succeeds();
    }
    try (Table table = HBASE.connection().getTable(TableName.valueOf("t"));
        ResultScanner old = table.getScanner(new Scan())) {
      List<Delete> deletions = new ArrayList<>();
      old.forEach(row -> deletions.add(new Delete(row.getRow())));
      table.delete(deletions);
    }
    HBaseTable.awaitNextStamp();
    for (String row : rows) {
      HBASE.put("t", row);
    }
  }

  private static String numbered(int count) {
    return IntStream.range(0, count).mapToObj(i -> "k," + i + "," + i + ",x").collect(joining(" "));
  }

  @ParameterizedTest
  @ValueSource(strings = {"bulk=false", "bulk=true"})
  void keepsApartKeysThatSqoopWouldJoinToOne(String mode) throws Exception {
    given();
    Result result = load("a_b,c,1,x a,b_c,2,\"\" z\\,_,3, only,key,,", mode).succeeds();
    assertThat(result.rows("out")).isEqualTo(4);
    assertThat(HBASE.rows("t"))
        .containsExactly(
            "a\\x5C_b_c cf:n=1 more:text=x",
            "a_b\\x5C_c cf:n=2 more:text=",
            "only_key cf:=",
            "z\\x5C\\x5C_\\x5C_ cf:n=3");
    assertThat(HBASE.regionStarts("t")).containsExactly("", "m");
  }

  @Test
  void rejectsAnUnescapedKeyThatCouldCollideAndOneWithANull() throws Exception {
    given();
    Result result = load("a_b,c,1, a,b_c,2, ,x,3,", "escape=false").exits(3);
    assertThat(HBASE.rows("t")).containsExactly("a_b_c cf:n=2");
    assertThat(result.rejects("out"))
        .extracting(row -> row.get("errorCode"))
        .containsExactly("AMBIGUOUS_KEY", "NULL_IN_REQUIRED");
    assertThat(result.errorMessage("out")).isNotBlank();
  }

  @ParameterizedTest
  @ValueSource(strings = {"bulk=false", "bulk=true"})
  void aNullUncoversNoOlderVersion(String mode) throws Exception {
    given("k_1 cf:n=1 more:text=a more:other=kept", "k_1 more:text=b");
    load("k,1,2,", mode).succeeds();
    assertThat(HBASE.rows("t")).containsExactly("k_1 cf:n=2 more:other=kept");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bulk=false", "bulk=true"})
  void theLastRowOfAKeyCounts(String mode) throws Exception {
    given();
    load("k,1,1, k,2,1,x ".repeat(6000) + "k,1,2,y k,2,2,", mode).succeeds();
    assertThat(HBASE.rows("t")).containsExactly("k_1 cf:n=2 more:text=y", "k_2 cf:n=2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bulk=false", "bulk=true"})
  void insertRejectsKeysOfTheTableAndOfEarlierRows(String mode) throws Exception {
    given("k_0 cf:n=old");
    Result result = load(numbered(4200) + " k,1,-1, k,4199,-2,", "onData=insert", mode).exits(3);
    assertThat(result.rejects("out"))
        .extracting(row -> row.get("n").toString())
        .containsExactlyInAnyOrder("0", "-1", "-2");
    assertThat(result.rows("out")).isEqualTo(4199);
    assertThat(HBASE.rows("t")).hasSize(4200).contains("k_0 cf:n=old", "k_1 cf:n=1 more:text=x");
  }

  @Test
  void updatesSkipsAndDeletesByKey() throws Exception {
    given("k_1 cf:n=1", "k_2 cf:n=2");
    load("k,1,5, k,3,5,", "onData=update").exits(3).says("there is no row with the key 'k_3'");
    Result result = load("k,1,6, k,4,6,", "onData=insertIfNotExists").succeeds();
    assertThat(result.counter("out", "NB_LINE_SKIPPED")).isEqualTo(1);
    load("k,2,, k,9,,", "onData=delete").succeeds();
    assertThat(HBASE.rows("t")).containsExactly("k_1 cf:n=5", "k_4 cf:n=6");
  }

  @Test
  void emptiesNothingUntilAllOfAGoodInputIsRead() throws Exception {
    given("old cf:n=1");
    load(numbered(30_000) + " k,x,bad,", "onTable=truncate", "die=true").exits(1);
    load("k,1,1, k,2,bad,", "onTable=dropAndCreate", "bulk=true").exits(1).says("are kept");
    load("k,1,1, k,1,2,", "onTable=truncate", "onData=insert").exits(1).says("are kept");
    load("", "onTable=truncate").exits(1).says("allowEmpty");
    assertThat(HBASE.rows("t")).containsExactly("old cf:n=1");

    load("k,1,1, x,1,2,", "onTable=truncate").succeeds();
    assertThat(HBASE.rows("t")).containsExactly("k_1 cf:n=1", "x_1 cf:n=2");
    assertThat(HBASE.regionStarts("t")).containsExactly("", "m");
  }

  @Test
  void truncatesATableThatAKilledRunLeftDisabled() throws Exception {
    given("old cf:n=1");
    try (Admin admin = HBASE.connection().getAdmin()) {
      admin.disableTable(TableName.valueOf("t"));
    }
    load("k,1,1,").exits(1).says("table t is disabled");
    load("k,1,1,", "onTable=truncate", "bulk=true").succeeds();
    assertThat(HBASE.rows("t")).containsExactly("k_1 cf:n=1");
  }

  @Test
  void aFailureMidwaySaysWhatWasWrittenAndHowToGoOn() throws Exception {
    given();
    load(numbered(100_000) + " k,x,bad,", "die=true")
        .exits(1)
        .says("table t has taken at least", "run the job again as it is");
    assertThat(HBASE.rows("t")).isNotEmpty();
    load("k,1,1,", "onTable=dropAndCreate").succeeds();
    assertThat(HBASE.rows("t")).containsExactly("k_1 cf:n=1");
  }

  @Test
  void saysWhatIsWrongWithTheTable() throws Exception {
    given();
    load("k,1,1,", "onTable=create").exits(1).says("table t exists already");
    load("k,1,1,", "table=absent").exits(1).says("there is no table absent", "createIfNotExists");
    load("k,1,1,", "table=a/b").exits(1).says("cannot name an HBase table");
    load("k,1,1,", "table=no:t", "onTable=create").exits(1).says("namespace does not exist");
    HBASE.createTable("narrow", "cf");
    load("k,1,1,x", "table=narrow").exits(1).says("has no column family 'more', only cf");
    load("k,1,1,x", "table=narrow", "onTable=createIfNotExists").succeeds();
    assertThat(HBASE.rows("narrow")).containsExactly("k_1 cf:n=1 more:text=x");
  }

  @Test
  void failsRatherThanWriteUnderWhatIsStampedInTheFuture() throws Exception {
    load("", "table=future", "onTable=create").succeeds();
    long later = System.currentTimeMillis() * 1000;
    byte[] family = Bytes.toBytes("cf");
    try (Table table = HBASE.connection().getTable(TableName.valueOf("future"))) {
      table.put(new Put(Bytes.toBytes("x_1")).addColumn(family, Bytes.toBytes("n"), later, family));
      table.put(new Put(Bytes.toBytes("k_1")).addColumn(family, family, later, family));
      table.delete(new Delete(Bytes.toBytes("x_2"), later));
    }
    String many = numbered(1500);

    for (String mode : List.of("bulk=true", "bulk=false")) {
      load(many, "table=future", mode).succeeds();
      load(many + " x,1,5,", "table=future", mode).exits(1).says("row 'x_1'", "in the future");
      load("x,2,5,", "table=future", mode).exits(1).says("row 'x_2'", "in the future");
    }
    load("x,1,,", "table=future").exits(1).says("in the future");
    load("x,1,,", "table=future", "onData=delete").exits(1).says("in the future");
    assertThat(HBASE.rows("future")).hasSize(1501).contains("k_1 cf:cf=cf cf:n=1 more:text=x");
  }

  @Test
  void aBulkLoadFailsIfAFileGoesAndHeedsItsFamilysProperties() throws Exception {
    try (Admin admin = HBASE.connection().getAdmin()) {
      admin.createTable(
          TableDescriptorBuilder.newBuilder(TableName.valueOf("robbed"))
              .setColumnFamily(ColumnFamilyDescriptorBuilder.of("more"))
              .setColumnFamily(
                  ColumnFamilyDescriptorBuilder.newBuilder(Bytes.toBytes("cf"))
                      .setBloomFilterType(BloomType.ROWPREFIX_FIXED_LENGTH)
                      .setConfiguration("RowPrefixBloomFilter.prefix_length", "2")
                      .build())
              .setCoprocessor(Thief.class.getName())
              .build());
    }
    load("k,1,1,x", "table=robbed", "bulk=true").succeeds();

    Thief.armed = true;
    load("k,2,2,y", "table=robbed", "bulk=true")
        .exits(1)
        .says("has gone from the stagingDirectory");

    assertThat(HBASE.rows("robbed")).containsExactly("k_1 cf:n=1 more:text=x");
  }

  /** Deletes one family's HFiles when the loader has started, after any check by the job. */
  public static final class Thief implements RegionCoprocessor, BulkLoadObserver {
    static volatile boolean armed;

    @Override
    public Optional<BulkLoadObserver> getBulkLoadObserver() {
      return Optional.of(this);
    }

    @Override
    public void prePrepareBulkLoad(ObserverContext<RegionCoprocessorEnvironment> context)
        throws IOException {
      var files = Hdfs.shared().files();
      var staged = new org.apache.hadoop.fs.Path("/user/*/.millrace-hbase/*/load/more/*");
      for (FileStatus file : armed ? files.globStatus(staged) : new FileStatus[0]) {
        files.delete(file.getPath(), false);
      }
    }
  }

  @Test
  void rejectsWhatIsTooLargeForHBase() throws Exception {
    given();
    String lines = "k".repeat(40_000) + ",1,1, k,2,2," + "x".repeat(10 << 20) + " k,3,3,";
    assertThat(load(lines).exits(3).rejected("out")).isEqualTo(2);
    assertThat(HBASE.rows("t")).containsExactly("k_3 cf:n=3");
  }
}
