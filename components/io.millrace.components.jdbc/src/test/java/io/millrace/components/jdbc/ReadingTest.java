package io.millrace.components.jdbc;

import static io.millrace.components.jdbc.Site.lines;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReadingTest {
  private static final String[] THREADS = {"--threads", "4"};

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void splitsLoseNoNullAndNoExtremeKey(Engine engine) {
    Site site = Site.of(engine, folder);
    String caseless =
        switch (engine) {
          case POSTGRESQL -> "text collate \"und-x-icu\"";
          case MARIADB -> "varchar(9) collate utf8mb4_general_ci";
          case H2 -> "varchar_ignorecase";
          case SQLITE -> "text collate nocase";
        };
    site.execute(
        "create table t (a int, b " + caseless + ", c bigint)",
        "insert into t values (1, '0a', -9223372036854775807 - 1), (9, 'B1', 0), (null, 'c2', 9223372036854775807), (null, 'f3', 0)");
    for (String column : List.of("a", "b", "c")) {
      assertThat(
              site.readLines(
                  "table: t, schema: {b: string}, splits: 4, splitBy: [\"${text}\"]",
                  "--threads",
                  "4",
                  "--set",
                  "text=" + column))
          .containsExactlyInAnyOrder("0a", "B1", "c2", "f3");
    }
  }

  @ParameterizedTest
  @EnumSource
  void eachRowIsReadOnceHoweverItIsSplit(Engine engine) {
    Site site = Site.of(engine, folder);
    String csv =
        lines(
            1500,
            id ->
                String.join(
                    ",",
                    "" + id,
                    id % 7 == 0 ? "" : id % 2 == 0 ? "5" : "" + (long) id * id * id,
                    id % 11 == 0 ? "" : "o'é\\" + id % 40,
                    "" + LocalDate.of(2026, 1, 1).plusDays(id % 90),
                    "0." + id % 300));
    site.load(
            "{id: int, skewed: long, word: string, born: date, share: float}",
            csv,
            "table: t, actionOnTable: create")
        .succeeds();
    List<String> ids = IntStream.rangeClosed(1, 1500).mapToObj(String::valueOf).sorted().toList();
    for (String split :
        List.of(
            "table: t, splitBy: [skewed]",
            "table: t, splitBy: [word, born, skewed], splits: 50",
            "table: t, splitBy: [share], bulk: false",
            "table: t, splits: 7",
            "query: select * from t, splitBy: [born], splits: 3000")) {
      List<String> read = site.readLines("schema: {id: int}, " + split, THREADS);
      assertThat(read.stream().sorted().toList()).as(split).isEqualTo(ids);
      assertThat(site.readLines("schema: {id: int}, " + split, "--threads", "1"))
          .as(split)
          .isEqualTo(read);
    }
  }

  @Test
  void threeThousandSplitsShareABoundedPool() {
    Site site = Site.of(Engine.POSTGRESQL, folder);
    site.execute("create table t as select generate_series(1, 6000) id", "create index on t (id)");
    List<String> read =
        site.readLines(
            "query: \"select pg_backend_pid(), id from t\", splitBy: [id], splits: 3000, maxConnections: 3",
            "--threads",
            "8");
    assertThat(read).hasSize(6000);
    assertThat(read.stream().map(line -> line.split(",")[0]).distinct()).hasSizeBetween(2, 3);
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void splitsSeeOneMomentWhileKeysMove(Engine engine) {
    Site site = Site.of(engine, folder);
    site.load(
            "{id: int key, k: int}",
            lines(2000, id -> id + "," + id),
            "table: t, actionOnTable: create")
        .succeeds();
    AtomicBoolean reading = new AtomicBoolean(true);
    CompletableFuture<Void> mover =
        CompletableFuture.runAsync(
            () -> {
              while (reading.get()) {
                site.execute("update t set k = 2001 - k");
              }
            });
    try {
      List<String> read =
          site.readLines("table: t, schema: {id: int}, splitBy: [k], splits: 200", THREADS);
      assertThat(read).hasSize(2000).doesNotHaveDuplicates();
    } finally {
      reading.set(false);
      mover.join();
    }
  }

  @Test
  void splitsThatDoNotAddUpFailTheJob() {
    Site site = Site.of(Engine.MARIADB, folder);
    site.execute(
        "create table t (size enum('s', 'm', 'l', 'xl'))",
        "insert into t values ('s'), ('m'), ('l'), ('xl')");
    site.read("table: t, splitBy: [size], splits: 4")
        .exits(1)
        .says("where it has 4", "choose another splitBy");
  }

  @ParameterizedTest
  @EnumSource
  void parametersStayValuesAndAQueryKeepsItsOrder(Engine engine) {
    Site site =
        Site.of(engine, folder).withPeople("1, 'O''Neil', 36", "2, ':text', 40", "3, 'x', 50");
    String where = "table: people, where: \"name = :text or name = ':text' -- :comment\"";
    assertThat(site.readLines(where, "--set", "text=O'Neil"))
        .containsExactly("1,O'Neil,36", "2,:text,40");
    assertThat(site.readLines(where, "--set", "text=' or ''='")).containsExactly("2,:text,40");
    assertThat(
            site.readLines(
                "query: \"select name, id from people order by age desc;\", schema: {key: {type: int, source: id}}"))
        .containsExactly("3", "2", "1");
  }

  @ParameterizedTest
  @EnumSource
  void aValueThatDoesNotFitTheSchemaRejectsItsRow(Engine engine) {
    Site site =
        Site.of(engine, folder)
            .withPeople("1, 'Ada', 36", "2, 'Benedict', 40", "3, 'Cy', null", "4, 'Di', 70000");
    Result result =
        site.read("table: people, schema: {id: int, name: string(3), age: short required}")
            .exits(3);
    assertThat(result.out()).isEqualTo("1,Ada,36\n");
    assertThat(Site.rejected(result, "read", "errorCode"))
        .containsExactly("DOES_NOT_FIT", "NULL_IN_REQUIRED", "DOES_NOT_FIT");
    assertThat(result.rejects("read").get(0))
        .containsEntry("errorRecord", "{\"id\":2,\"name\":\"Benedict\",\"age\":40}")
        .containsEntry("errorLine", 2);
  }

  @Test
  void sqlMistakesAreShownBeforeAnythingRuns() {
    Site site = Site.of(Engine.H2, folder);
    site.read("query: select :missing").exits(2).says(":missing needs a context parameter");
    site.read("query: \"select 'open\"").exits(2).says("never closes");
    site.read("query: select 1; select 2").exits(2).says("2 statements");
    site.read("splits: 2").exits(2).says("give a table or a query");
  }

  @Test
  void aQueryOfPostgresMayUseItsOperatorsAndCannotWrite() {
    Site site = Site.of(Engine.POSTGRESQL, folder).withPeople();
    for (String bulk : List.of("true", "false")) {
      assertThat(
              site.readLines(
                  "query: \"select '[\\\"a\\\"]'::jsonb ? 'a' as has, $x$:no$x$ as t\", bulk: "
                      + bulk))
          .containsExactly("true,:no");
    }
    site.read("query: \"select 1 as a, 2 as a\"").exits(1).says("two columns named 'a'");
    site.read("query: insert into people values (1) returning id").exits(1).says("read-only");
  }

  @Test
  void aProceduresResultIsRead() {
    Site site = Site.of(Engine.MARIADB, folder).withPeople("1, 'Ada', 36", "2, 'Ben', 9");
    site.execute("create procedure older(least int) select name from people where age > least");
    assertThat(site.readLines("query: call older(:number)", "--set", "number=18"))
        .containsExactly("Ada");
  }

  @ParameterizedTest
  @EnumSource
  void aResultLargerThanTheHeapStreams(Engine engine) throws Exception {
    Site site = Site.of(engine, folder);
    site.load(
            "{id: int, pad: string}",
            lines(300, id -> id + "," + "x".repeat(1000)),
            "table: t, actionOnTable: create")
        .succeeds();
    site.workspace()
        .write(
            "big.job.yaml",
            site.job(
                """
                read: {type: JdbcInput, DB, query: "select a.pad from t a, t b"}
                count: {type: AggregateRow, from: read, aggregates: {n: count(pad)}}
                show: {type: LogRow, from: count, format: csv}
                """));
    Process run = site.workspace().start(List.of("-Xmx64m"), "run", "big.job.yaml");
    assertThat(run.waitFor()).as(() -> site.workspace().read("process.log")).isZero();
    assertThat(site.workspace().read("process.log")).contains("n\n90000\n").doesNotContain("SLF4J");
  }
}
