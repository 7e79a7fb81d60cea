package io.millrace.tests.review;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.check.Checker;
import io.millrace.model.project.Project;
import io.millrace.review.lineage.Lineage;
import io.millrace.review.lineage.LineageText;
import io.millrace.review.lineage.Traced;
import io.millrace.support.text.Json;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LineageTest {
  static final String JOB =
      """
      job: sales
      description: Totals <b>by</b> customer
      context: {data: /srv/in, key: {type: secret, default: s3cr3t-default}}
      components:
        orders:
          type: FileInputDelimited
          path: ${data}/orders.csv
          schema: {customer: long, quantity: {type: int, source: Qty}, price: int, state: string}
        people:
          type: JdbcInput
          connection: {url: 'jdbc:postgresql://db:5432/crm?password=s3cr3t-url', user: etl}
          table: people
          schema: {id: long, name: string}
        calc:
          type: Map
          from: orders
          lookups: {people: {as: who, keys: {id: row.customer}}}
          vars: {net: {type: int, value: row.quantity * row.price}}
          outputs:
            main:
              filter: '!"void".equals(row.state)'
              columns: {name: who.name, gross: {type: int, value: vars.net * 2}}
            rest: {takes: rest}
        sums: {type: AggregateRow, from: calc, groupBy: [name], aggregates: {total: sum(gross), n: count()}}
        named: {type: FilterColumns, from: sums, rename: {name: customer}}
        load:
          type: JdbcTableOutput
          from: named
          connection: {url: 'jdbc:postgresql://dwh/mart', user: etl, password: s3cr3t-plain}
          table: totals
          columns: {total: amount}
        spare: {type: FileOutputDelimited, from: calc.rest, path: '"<rest>".csv'}
        bad: {type: LogRow, from: orders.reject}
        done: {type: Warn, after: load, message: <script>alert(1)</script>}
      """;

  @TempDir Path folder;

  private String lineage(String job, String format) {
    Workspace workspace = new Workspace(folder);
    workspace.write("test.job.yaml", job);
    String out = workspace.millrace("lineage", "test", "--format", format).succeeds().out();
    assertThat(out).doesNotContain("s3cr3t");
    return out;
  }

  @Test
  void followsLookupsVariablesAggregatesAndRenames() {
    assertThat(lineage(JOB, "text"))
        .containsIgnoringWhitespaces(
            "reads orders (/srv/in/orders.csv)",
            "writes load (postgres://dwh mart.totals)",
            "customer copied from people.name",
            "amount aggregated from orders.Qty, orders.price calc.vars.net = row.quantity * row.price"
                + " calc.gross = vars.net * 2 sums.total = sum(gross)",
            "n sums.n = count()",
            "(rows) joined on orders.customer, people.id filtered by orders.state grouped by people.name",
            "state copied from orders.state (rows) joined on orders.customer, people.id filtered by orders.state",
            "errorCode orders.errorCode = of a rejected row")
        .doesNotContain("uncertain");
  }

  @Test
  void saysWhereJavaOrARunHidesTheAnswer() {
    String job =
        """
        components:
          in: {type: FileInputDelimited, path: a.csv, schema: {a: int, b: int, c: int}}
          code: {type: JavaRow, from: in, rowNames: {row1: row}, add: {d: int, e: int}, code: 'out.d = row1.a + 1;'}
          keep: {type: HashOutput, from: code}
          back: {type: HashInput, name: keep, schema: {v: int, w: int, x: int, y: int, z: int}}
          show: {type: LogRow, from: back}
          any: {type: FileInputParquet, path: a.parquet}
          cut: {type: FilterColumns, from: any, rename: {old: new}}
          rest: {type: LogRow, from: cut}
          copy: {type: FileCopy, source: a, destination: b}
        """;
    assertThat(lineage(job, "text"))
        .containsIgnoringWhitespaces(
            "w copied from in.b",
            "y computed from in.a uncertain: the Java code of code is not followed",
            "z code.e = null",
            "* copied from any.* new copied from any.old",
            "not traced: copy (FileCopy)");
  }

  @Test
  void followsWhatTheIterationsOfRowLoopsRead() {
    String job =
        """
        components:
          orders: {type: FileInputDelimited, path: orders.csv, schema: {customer: int, total: int}}
          each: {type: RowLoop, from: orders, globalMap: {id: row.customer}, collect: keep, schema: {place: string}}
          show: {type: LogRow, from: each.found}
          people: {type: FileInputDelimited, forEach: each, path: people.csv, schema: {zip: int, active: boolean}}
          active: {type: FilterRow, from: people, condition: row.active}
          inner: {type: RowLoop, from: active, collect: found, schema: {town: string}}
          cut: {type: FilterColumns, from: inner.found, keep: [town]}
          keep: {type: HashOutput, from: cut}
          towns: {type: FileInputDelimited, forEach: inner, path: towns.csv, schema: {name: string}}
          found: {type: HashOutput, from: towns}
        """;
    assertThat(lineage(job, "text"))
        .containsIgnoringWhitespaces(
            "place copied from towns.name",
            "(rows) filtered by people.active joined on orders.customer")
        .doesNotContain("uncertain");
  }

  @Test
  void spellsMermaidAndOpenLineage() {
    assertThat(lineage(JOB, "mermaid"))
        .contains("-->|aggregated|", "-.->|filtered|", "#34;#60;rest#62;#34;.csv");
    assertThat(Json.format(Json.parse(lineage(JOB, "openlineage"))))
        .contains(
            "\"job\":{\"namespace\":\"millrace\",\"name\":\"sales\"}",
            "\"customer\":{\"inputFields\":[{\"namespace\":\"postgres://db:5432\",\"name\":\"crm.people\","
                + "\"field\":\"name\",\"transformations\":[{\"type\":\"DIRECT\",\"subtype\":\"IDENTITY\"");
  }

  /**
   * A new component whose columns lineage cannot explain fails here until it has a trace method.
   */
  @Test
  void everyComponentsExampleIsExplained() {
    Checker checker = new Checker(Catalogue.of(getClass().getClassLoader()));
    List<Path> examples = Project.jobsUnder(Path.of("../../docs/components/examples"));
    assertThat(examples).hasSizeGreaterThan(80);
    for (Path example : examples) {
      Lineage lineage = Lineage.of(checker.check(example), Map.of());
      assertThat(LineageText.of(lineage)).as("%s", example).doesNotContain("does not say how");
      for (Traced output : lineage.outputs().values()) {
        assertThat(output.columns().values())
            .as("%s", example)
            .noneMatch(trail -> LineageText.lines(trail, true).isEmpty());
      }
    }
  }
}
