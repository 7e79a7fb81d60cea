package io.millrace.components.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The types that only some databases have, and the values that drivers are known to change. */
class TypesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void theMachinesTimeZoneMovesNoValue(Engine engine) {
    Site site = Site.of(engine, folder);
    String schema =
        "{id: int key, born: date, seen: timestamp, stamp: instant, clock: time, big: 'decimal(22,2)'}";
    // Shanghai's clocks skipped 02:30 on 1988-04-17, and Europe's calendar skipped 1582-10-10.
    String csv =
        """
        1,1988-07-01,1988-04-17T02:30:00,1988-09-10T17:30:00Z,02:30:00,12345678901234567890.12
        2,1582-10-10,1582-10-10T00:00:00.000001,1900-01-01T00:00:00Z,23:59:59.999999,-0.01
        """;
    TimeZone zone = TimeZone.getDefault();
    try {
      for (String bulk : List.of("true", "false")) {
        TimeZone.setDefault(TimeZone.getTimeZone("Asia/Shanghai"));
        site.load(schema, csv, "table: t, actionOnTable: dropIfExistsAndCreate, bulk: " + bulk)
            .succeeds();
        String read = "table: t, schema: " + schema + ", bulk: " + bulk;
        assertThat(site.read(read).succeeds().out()).isEqualTo(csv);
        TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
        assertThat(site.read(read).succeeds().out()).isEqualTo(csv);
      }
    } finally {
      TimeZone.setDefault(zone);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void postgresTypesThatMillraceLacksAreCopiedAsText(boolean bulk) {
    Site site = Site.of(Engine.POSTGRESQL, folder);
    site.execute(
        "create type mood as enum ('ok')",
        "create domain positive as numeric(5,2) check (value > 0)",
        "create table a (m mood, p positive, list int[], span interval, host inet, doc jsonb, bits bit(3), cash money,"
            + " code char(3), raw bytea, old date, t timestamp, z timestamptz, any_size numeric, hundreds numeric(3,-2), flag bool, f float4, tz timetz)",
        "create table b (like a)",
        "insert into a values ('ok', 1.5, '{1,null}', '1 mon 2 days', '192.0.2.1', '[\"a\\\\b\\t\"]', '101', 1.5,"
            + " 'a', '\\x5c0a', '0044-03-15 BC', '12345-01-01 00:00:00.5', '0001-01-01 BC', 1e-30, 12300, true, 0.1, '01:00+02')",
        "insert into a (m) values (null)");
    site.run(
            """
            read: {type: JdbcInput, DB, table: a, bulk: %1$s}
            write: {type: JdbcTableOutput, from: read, DB, table: b, bulk: %1$s}
            """
                .formatted(bulk))
        .succeeds();
    assertThat(site.rows("select b::text from b")).isEqualTo(site.rows("select a::text from a"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void postgresValuesThatNoTypeHoldsAreRejected(boolean bulk) {
    Site site = Site.of(Engine.POSTGRESQL, folder);
    site.execute(
        "create table t (d date, s timestamptz, n numeric, c time)",
        "insert into t values ('infinity', null, 1, null), (null, '-infinity', 1, null), (null, null, 'NaN', null),"
            + " (null, null, 1, '24:00'), (null, null, 1.50, null)");
    Result result = site.read("table: t, bulk: " + bulk).exits(3);
    assertThat(result.out()).isEqualTo(",,1.50,\n");
    assertThat(Site.rejected(result, "read", "errorMessage"))
        .map(message -> message.toString().split("'")[1])
        .containsExactly("infinity", "-infinity", "NaN", "24:00:00");
    assertThat(site.readLines("table: t, schema: {d: string, n: string}, bulk: " + bulk))
        .contains("infinity,1", ",NaN");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void mariaDbTypesAreCopiedWhole(boolean bulk) {
    Site site = Site.of(Engine.MARIADB, folder);
    site.execute(
        "create table a (id int auto_increment primary key, big bigint unsigned, mid int unsigned, tiny tinyint unsigned, flag tinyint(1), one bit,"
            + " bits bit(12), y year, f float, price decimal(5,2) unsigned, stamp timestamp(3) null, s set('a', 'b'), raw binary(2), doc json, id2 uuid, host inet6)",
        "create table b like a",
        "insert into a values (1, 18446744073709551615, 4294967295, 255, 1, 1, 4095, 2026, 16777215, 999.99,"
            + " '2026-03-29 02:30:00.123', 'a,b', x'5c0a', '{\"a\": 1}', uuid(), '::1')",
        "insert into a (id) values (2)",
        "update a set id = 0 where id = 2");
    site.run(
            """
            read: {type: JdbcInput, DB, table: a}
            write: {type: JdbcTableOutput, from: read, DB, table: b, bulk: %s}
            """
                .formatted(bulk))
        .succeeds();
    assertThat(site.rows("select b.*, f + 0 from b"))
        .isEqualTo(site.rows("select a.*, f + 0 from a"));
  }

  @Test
  void mariaDbValuesThatNoTypeHoldsAreRejected() {
    Site site = Site.of(Engine.MARIADB, folder);
    site.execute(
        "create table t (d date, s datetime, c time, flag tinyint(1))",
        "insert into t values ('0000-00-00', null, null, 0), ('2026-00-00', null, null, 0), (null, '0000-00-00', null, 0),"
            + " (null, null, '25:00', 0), (null, null, null, 2), (null, null, null, 1)");
    Result result = site.read("table: t").exits(3);
    assertThat(result.out()).isEqualTo(",,,true\n");
    assertThat(result.rejected("read")).isEqualTo(5);
    assertThat(site.readLines("table: t, schema: {d: string, flag: int}"))
        .contains("0000-00-00,0", "2026-00-00,0", ",2");
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB", "H2"})
  void aFractionThatTheColumnWouldRoundIsRejected(Engine engine) {
    Site site = Site.of(engine, folder);
    site.execute(
        "create table t (seen "
            + (engine == Engine.MARIADB ? "datetime" : "timestamp")
            + "(3), clock time(0))");
    String csv =
        "2026-01-01T00:00:00.123,01:00:00\n2026-01-01T00:00:00.1234,01:00:00\n2026-01-01T00:00:00,01:00:00.5\n";
    Result result = site.load("{seen: timestamp, clock: time}", csv, "table: t").exits(3);
    assertThat(Site.rejected(result, "load", "errorCode"))
        .containsExactly("DOES_NOT_FIT", "DOES_NOT_FIT");
  }

  @Test
  void sqliteBendsNoValueByAffinity() {
    Site site =
        Site.of(Engine.SQLITE, folder)
            .execute("create table t (n numeric, code string, i integer)");
    String csv = "0.1,a7,1\n12345678901234567.5,a,1\n1,007,1\n";
    Result result = site.load("{n: decimal, code: string, i: int}", csv, "table: t").exits(3);
    assertThat(result.rejected("load")).isEqualTo(2);
    site.execute("insert into t values (2, 'b', 'words')");
    assertThat(site.read("table: t").exits(3).out()).isEqualTo("0.1,a7,1\n");
  }
}
