package io.millrace.tests.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.support.spark.SparkLease;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Commits to Spark's tables that are cut short. */
class CommitsTest {
  private static final AtomicInteger TABLES = new AtomicInteger();
  private static final List<String> OLD = List.of("1 a", "2 b:%41 /");
  private static final List<String> NEW = List.of("3 b:%41 /", "4 c");
  private static final String TRUNCATE = "actionOnTable: truncate";
  private static final String PARTITIONED = "USING PARQUET PARTITIONED BY (part)";

  private final String table = "cut" + TABLES.incrementAndGet();
  private Workspace workspace;
  private SparkLease lease;
  private SparkSession spark;

  /** Each has a table, how it is written, and what it then holds. */
  enum Case {
    FOLDER("STORED AS ORC LOCATION '<OWN>' TBLPROPERTIES ('orc.compress' = 'ZLIB')", TRUNCATE, NEW),
    MANAGED_FOLDER("USING PARQUET", TRUNCATE, NEW),
    PARTITION(
        PARTITIONED,
        TRUNCATE + ", partition: {part: 'b:%41 /'}",
        List.of("1 a", "3 b:%41 /", "4 b:%41 /")),
    PARTITIONS(PARTITIONED, TRUNCATE, NEW),
    HIVE_PARTITIONS("STORED AS PARQUET PARTITIONED BY (part) LOCATION '<OWN>'", TRUNCATE, NEW),
    SERDE("STORED AS RCFILE PARTITIONED BY (part)", TRUNCATE, NEW),
    APPEND(PARTITIONED, "actionOnTable: none", Stream.concat(OLD.stream(), NEW.stream()).toList()),
    DROP("USING PARQUET", "actionOnTable: dropAndCreate", NEW);

    private final String storage;
    private final String settings;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> after;

    Case(String storage, String settings, List<String> after) {
      this.storage = storage;
      this.settings = settings;
      this.after = after;
    }

    boolean takesOneStep() {
      return this == FOLDER || this == MANAGED_FOLDER || this == PARTITION;
    }
  }

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    workspace = new Workspace(folder);
    lease = Sparks.lease(null);
    spark = lease.newSession(Sparks.STATE.resolve("spark"));
    spark.conf().set("hive.exec.dynamic.partition.mode", "nonstrict");
  }

  @AfterEach
  void close() {
    lease.close();
  }

  private void create(Case kind) {
    String own = workspace.path("own %20 " + UUID.randomUUID()).toString();
    spark.sql("DROP TABLE IF EXISTS " + table);
    spark.sql(
        "CREATE TABLE " + table + " (id INT, part STRING) " + kind.storage.replace("<OWN>", own));
    spark.sql("INSERT INTO " + table + " VALUES (1, 'a'), (2, 'b:%41 /')");
  }

  private Result write(Case kind) {
    String rows =
        kind == Case.PARTITION
            ? "{id: int}, rows: [[3], [4]]"
            : "{id: int, part: string}, rows: [[3, 'b:%41 /'], [4, c]]";
    return workspace.run(
        """
        components:
          rows: {type: FixedFlowInput, schema: %s}
          sink: {type: SparkOutput, from: rows, %s, table: %s, %s}
        """
            .formatted(rows, Sparks.CONNECTION, table, kind.settings));
  }

  /** Returns the step, or null if there was no such. */
  private String cut(Case kind, Predicate<String> step) {
    try (Fuse fuse = new Fuse(spark, step)) {
      Result result = write(kind);
      if (fuse.blownAt() == null) {
        result.succeeds();
      }
      return fuse.blownAt();
    }
  }

  private Result nextRun() {
    return workspace.run(
        """
        components:
          source: {type: SparkInput, %s, table: %s, where: 'false'}
          log: {type: LogRow, from: source}
        """
            .formatted(Sparks.CONNECTION, table));
  }

  private List<String> texts(String query, int column) {
    return spark.newSession().sql(query).collectAsList().stream()
        .map(row -> row.getString(column))
        .sorted()
        .toList();
  }

  /** As any other user of Spark sees it. */
  private List<String> content() {
    return texts("SELECT concat(id, ' ', part) FROM " + table, 0);
  }

  private String folder() {
    return spark.sql("DESCRIBE EXTENDED " + table).collectAsList().stream()
        .filter(line -> line.getString(0).equals("Location"))
        .findFirst()
        .orElseThrow()
        .getString(1);
  }

  private static Path pathOf(String folder) {
    return Path.of(folder.replaceFirst("^file:", ""));
  }

  private static List<Path> tree(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  private boolean survives(Case kind, Predicate<String> step) throws IOException {
    create(kind);
    String folder = folder();
    Path own =
        Files.setPosixFilePermissions(pathOf(folder), PosixFilePermissions.fromString("rwxr-x---"));
    String cutAt = cut(kind, step);
    if (kind.takesOneStep()) {
      assertThat(content()).as(cutAt).isIn(OLD, kind.after);
    }
    nextRun().succeeds();
    List<String> content = content();
    assertThat(content).as(cutAt).isIn(cutAt == null ? kind.after : OLD, kind.after);
    assertThat(folder()).as(cutAt).isEqualTo(folder);
    if (kind != Case.DROP) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(own)))
          .isEqualTo("rwxr-x---");
    }
    List<Path> files = tree(own);
    assertThat(files)
        .as(cutAt)
        .noneMatch(file -> file.toString().matches(".*(_temporary|-staging).*"));
    if (content.equals(OLD)) {
      assertThat(files).as(cutAt).noneMatch(file -> file.toString().contains("part-mr"));
    } else if (kind != Case.APPEND && kind != Case.PARTITION) {
      assertThat(files).as(cutAt).noneMatch(file -> file.toString().contains("part=a"));
    }
    if (kind == Case.FOLDER) {
      assertThat(files).as(cutAt).anyMatch(file -> file.toString().endsWith(".zlib.orc"));
    }
    return cutAt != null;
  }

  @ParameterizedTest
  @EnumSource(names = {"FOLDER", "APPEND"})
  void aTableEndsWithItsOldOrItsNewRows(Case kind) throws IOException {
    assertThat(survives(kind, step -> step.endsWith(kind == Case.FOLDER ? "staged" : "moved")))
        .isTrue();
    assertThat(texts("SHOW TABLES LIKE '" + table + "_*'", 1)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  @EnabledIfSystemProperty(
      named = "drill.rounds",
      matches = ".+",
      disabledReason = "it takes minutes")
  void thatHoldsAtEveryStep(Case kind) throws IOException {
    Assumptions.assumeTrue(
        Pattern.compile(System.getProperty("drill.only", "")).matcher(kind.name()).find());
    int steps = 0;
    while (survives(kind, numbered(steps + 1))) {
      steps++;
    }
    assertThat(texts("SHOW TABLES LIKE '" + table + "_*'", 1)).isEmpty();
    System.out.println(kind + ": " + steps + " steps");
  }

  private static Predicate<String> numbered(int number) {
    return step -> step.startsWith(number + " ");
  }

  @Test
  void aHalfReplacedTableIsFinishedUnlessOthersHaveWrittenToIt() {
    create(Case.PARTITIONS);
    cut(Case.PARTITIONS, step -> step.endsWith("moved"));
    spark.sql("INSERT INTO " + table + " VALUES (9, 'z')");

    nextRun().exits(1).says("something else has written to it", "drop `" + table + "_mr_commit`");
    assertThat(content()).contains("9 z");

    spark.sql("ALTER TABLE " + table + " DROP PARTITION (part = 'z')");
    nextRun().succeeds().says("finished an earlier run's commit");
    assertThat(content()).isEqualTo(NEW);
  }

  @Test
  void aCommitOnAnotherMachineIsAwaitedUntilItFallsSilent() throws IOException {
    create(Case.DROP);
    Path folder = pathOf(folder());
    cut(Case.DROP, step -> step.contains("Rename"));
    // An embedded catalog dies with its process, perhaps after it has moved a folder.
    String work = texts("SHOW TABLES LIKE '" + table + "_mr_*_*'", 1).get(0);
    Files.move(folder, folder.resolveSibling(work + "_old"));
    Instant sign = Instant.now().minus(Duration.ofMinutes(6)).plusSeconds(2);
    spark.sql(
        "ALTER TABLE %s_mr_commit SET TBLPROPERTIES ('millrace.holder' = '1 0-1-a %s driver')"
            .formatted(table, sign));

    nextRun().succeeds().says("cleared up after an earlier run's commit");
    assertThat(Instant.now()).isAfter(sign.plus(Duration.ofMinutes(6)));
    assertThat(content()).isEqualTo(OLD);
  }

  @Test
  void whatCannotEndWellIsRefusedBeforehand() {
    spark.sql("CREATE TABLE " + table + " (id INT, part INT) " + PARTITIONED);
    write(Case.PARTITION).exits(1).says("the partition column part is of type INT");
  }
}
