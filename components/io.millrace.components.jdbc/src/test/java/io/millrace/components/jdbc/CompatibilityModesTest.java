package io.millrace.components.jdbc;

import static io.millrace.components.jdbc.Site.PEOPLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.dialect.Vendor;
import io.millrace.support.text.Names;
import io.millrace.testkit.servers.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** SQL Server's and Oracle's SQL, as far as H2 imitates them. */
class CompatibilityModesTest {
  private static final String TYPES =
      "{id: long key, s: string, v: string(9), b: boolean, h: short, i: int, f: float, d: double,"
          + " n: 'decimal(22,2)', born: date, clock: time, seen: timestamp, raw: bytes}";

  @TempDir Path folder;

  private Site site(Vendor vendor) {
    String mode = vendor == Vendor.ORACLE ? "Oracle" : "MSSQLServer";
    return Site.of(
            new TestDatabase(
                "jdbc:h2:" + folder.resolve("db") + ";MAX_COMPACT_TIME=0;MODE=" + mode, "sa", ""),
            folder)
        .with("dialect: " + Names.of(vendor));
  }

  @ParameterizedTest
  @EnumSource(names = {"SQL_SERVER", "ORACLE"})
  void aTableIsCreatedAndReadBack(Vendor vendor) {
    String csv =
        "1,Núñez,x,true,-1,2,0.1,1.0E300,12345678901234567890.12,1988-07-01,23:59:59.999,2026-03-29T02:30:00,AP8=\n2,,,,,,,,,,,,\n";
    Site site = site(vendor);
    site.load(TYPES, csv, "table: order, actionOnTable: create").succeeds();
    assertThat(site.read("table: order, schema: " + TYPES).succeeds().out()).isEqualTo(csv);
  }

  @ParameterizedTest
  @EnumSource(names = {"SQL_SERVER", "ORACLE"})
  void everyActionOnData(Vendor vendor) {
    Site site = site(vendor);
    String settings =
        "table: people, actionOnTable: createIfNotExists, actionOnData: \"${onData}\"";
    if (vendor == Vendor.ORACLE) {
      settings += ", writers: 2"; // H2 has neither SQL Server's locks nor its SELECT INTO.
    }
    site.load(PEOPLE, "1,Ada,36\n1,Twin,1\n2,Ben,\n", settings, "--set", "onData=insert").exits(3);
    site.load(PEOPLE, "2,Ben,40\n3,Cy,1\n", settings, "--set", "onData=upsert").succeeds();
    site.load(PEOPLE, "3,Other,9\n4,Di,4\n", settings, "--set", "onData=insertIfNotExists")
        .succeeds();
    site.load(PEOPLE, "4,Di,5\n", settings, "--set", "onData=update").succeeds();
    site.load(PEOPLE, "1,,\n", settings, "--set", "onData=delete").succeeds();
    assertThat(site.readLines("table: people"))
        .containsExactlyInAnyOrder("2,Ben,40", "3,Cy,1", "4,Di,5");
    site.load(PEOPLE, "9,Zed,1\n", "table: people, actionOnTable: truncate").succeeds();
    assertThat(site.readLines("table: people")).containsExactly("9,Zed,1");
  }

  @Test
  void sqlServersMergesParse() {
    Site site = site(Vendor.SQL_SERVER).withPeople("1, 'Ada', 36", "2, 'Ben', 40");
    Dialect dialect = Vendor.SQL_SERVER.newDialect();
    site.execute(
        "create table stage as select 1 id, 37 age",
        dialect.updateFrom("[PEOPLE]", "[STAGE]", List.of("ID"), List.of("AGE")),
        "update stage set id = 2",
        dialect.deleteMatching("[PEOPLE]", "[STAGE]", List.of("ID")));
    assertThat(site.people()).containsExactly("1|Ada|37");
  }

  @Test
  void oraclesSplitsAndItsEmptyString() {
    Site site = site(Vendor.ORACLE);
    String csv = Site.lines(100, id -> id + ",n," + id % 7) + "101,\"\",\n";
    String settings = "table: people, actionOnTable: dropIfExistsAndCreate";
    site.load(PEOPLE, csv, settings).exits(3).says("emptyAsNull");
    site.load(PEOPLE, csv, settings + ", emptyAsNull: true").succeeds();
    assertThat(site.readLines("table: people, splitBy: [age, id]", "--threads", "2"))
        .hasSize(101)
        .doesNotHaveDuplicates()
        .contains("101,,");
  }
}
