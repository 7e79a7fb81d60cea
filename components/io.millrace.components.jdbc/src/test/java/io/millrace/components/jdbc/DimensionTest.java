package io.millrace.components.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DimensionTest {
  @TempDir Path folder;

  private static Result keep(
      Site site, String schema, String csv, String settings, String... options) {
    site.workspace().write("in.csv", csv);
    return site.run(Site.loading(schema, settings).replace("JdbcTableOutput", "JdbcScd"), options);
  }

  @ParameterizedTest
  @EnumSource
  void type1OverwritesAndType2AddsAVersion(Engine engine) {
    Site site = Site.of(engine, folder);
    String schema = "{code: string key, name: string, city: string, rate: decimal}";
    String settings =
        "table: dim, actionOnTable: createIfNotExists, type1: [name], surrogateKey: sk, versionColumn: version, activeColumn: active";
    String others = Site.lines(120, row -> "k" + row + ",n,c,1.50");
    keep(
            site,
            schema,
            "a,Ada,Oslo,1\nb,Ben,,1\n" + others,
            settings,
            "--now",
            "2026-01-01T00:00:00")
        .succeeds();
    String changes = "a,Ada,Rome,1\nb,Benny,,1.0\n" + others;
    Result second =
        keep(site, schema, changes, settings, "--now", "2026-02-01T00:00:00").succeeds();
    assertThat(second.counter("load", "NB_LINE_INSERTED")).isEqualTo(1);
    assertThat(second.counter("load", "NB_LINE_UPDATED")).isEqualTo(2);
    Result again = keep(site, schema, changes, settings, "--now", "2026-02-02T00:00:00").succeeds();
    assertThat(again.counter("load", "NB_LINE_INSERTED") + again.counter("load", "NB_LINE_UPDATED"))
        .isZero();
    keep(site, schema, "a,Adah,Lima,1\n", settings, "--now", "2026-03-01T00:00:00").succeeds();
    assertThat(
            site.readLines(
                "table: dim, where: code < 'c', schema: {sk: long, name: string, city: string,"
                    + " valid_from: date, valid_to: date, active: boolean, version: int}"))
        .containsExactlyInAnyOrder(
            "1,Adah,Oslo,2026-01-01,2026-02-01,false,1",
            "2,Benny,,2026-01-01,,true,1",
            "123,Adah,Rome,2026-02-01,2026-03-01,false,2",
            "124,Adah,Lima,2026-03-01,,true,3");
  }

  @ParameterizedTest
  @EnumSource
  void rowsMayBringTheirOwnTimes(Engine engine) {
    Site site = Site.of(engine, folder);
    String csv =
        "1,Oslo,2026-01-01\n1,Rom,2026-02-01\n1,Rome,2026-02-01\n1,Bern,2026-01-15\n1,Lima,\n2,Kyiv,2026-01-01\n";
    Result result =
        keep(
                site,
                "{id: int key, city: string, since: date}",
                csv,
                "table: dim, actionOnTable: create, effective: since, endOfTime: 9999-12-31")
            .exits(3);
    assertThat(Site.rejected(result, "load", "errorCode"))
        .containsExactly("OUT_OF_ORDER", "NULL_IN_REQUIRED");
    assertThat(site.readLines("table: dim"))
        .containsExactlyInAnyOrder(
            "1,Oslo,2026-01-01,2026-02-01",
            "1,Rome,2026-02-01,9999-12-31",
            "2,Kyiv,2026-01-01,9999-12-31");
  }

  @Test
  void aRefusedVersionLeavesTheOldOneCurrent() {
    Site site = Site.of(Engine.MARIADB, folder);
    site.execute(
        "create table dim (sk int auto_increment primary key, id int, age int check (age >= 0), valid_from date, valid_to date)",
        "insert into dim values (1, 1, 5, '2020-01-01', null)");
    keep(site, "{id: int key, age: int}", "1,-1\n2,7\n", "table: dim, surrogateKey: sk").exits(3);
    assertThat(site.rows("select id, age from dim where valid_to is null order by id"))
        .containsExactly("1|5", "2|7");
  }

  @Test
  void aColumnHasOneRole() {
    Site site = Site.of(Engine.H2, folder);
    keep(site, "{id: int key, valid_to: date}", "", "table: d, type1: [id]")
        .exits(2)
        .says("id can be only one of", "writes itself");
    keep(site, "{id: int}", "", "table: d").exits(2).says("needs a business key");
  }
}
