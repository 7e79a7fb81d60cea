package io.millrace.model.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.api.TableAction;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.settings.Secret;
import io.millrace.model.Fakes;
import io.millrace.model.job.Job;
import io.millrace.model.plan.Parameter;
import io.millrace.model.plan.Plan;
import io.millrace.model.plan.Step;
import io.millrace.model.plan.Subjob;
import io.millrace.model.plan.Value;
import io.millrace.model.project.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlanTest extends CheckFixture {
  private static Value literal(Object value) {
    return new Value.Literal(value.getClass(), value);
  }

  @Test
  void valuesAreReadByTheirDeclaredTypeAndDefaultsAreFilledIn() {
    Plan plan =
        plan(
            check(
                """
                format: 1
                job: typed
                description: Keeps text as written.
                timeZone: Asia/Tokyo
                components:
                  a:
                    type: Rows
                    schema:
                      code: string(5) required
                      day: {type: date key, pattern: dd/MM/yyyy, source: The Day}
                    rows: [[NO, 007], [1e3, ~], ['null', '$${x}']]
                    dieOnError: TRUE
                  b: {type: Store, from: a, actionOnTable: DropAndCreate}
                """));

    assertThat(List.of(plan.name(), plan.description(), plan.timeZone()))
        .containsExactly("typed", "Keeps text as written.", "Asia/Tokyo");
    Step source = plan.steps().get(0);
    assertThat(source.componentClass()).isEqualTo(Fakes.Rows.class);
    assertThat(source.settings().fields().get("repeat")).isEqualTo(literal(1));
    assertThat(source.errors().fields().values())
        .containsExactly(literal(true), new Value.Null(), literal(false));
    assertThat(plan.steps().get(1).input().columns())
        .containsExactly(
            Column.of("code", DataType.string(5)).asRequired(),
            new Column("day", DataType.DATE, true, true, "dd/MM/yyyy", "The Day"));
    assertThat(plan.steps().get(1).settings().fields().get("actionOnTable"))
        .isEqualTo(literal(TableAction.DROP_AND_CREATE));
    assertThat(((Value.Items) source.settings().fields().get("rows")).items())
        .containsExactly(
            new Value.Items(List.of(literal("NO"), literal("007"))),
            new Value.Items(List.of(literal("1e3"), new Value.Null())),
            new Value.Items(List.of(literal("null"), literal("${x}"))));
  }

  @Test
  void schemasFlowDownstreamWhateverTheOrderOfTheFile() {
    Plan plan =
        plan(
            checkWith(
                """
                sum: {type: Sum, from: map, groupBy: land}
                map:
                  type: Map
                  from: orders
                  lookups: {lands: {keys: {id: row.id}}}
                  columns:
                    land: lands.name
                    twice: {type: long, value: row.id * 2}
                lands: {type: Rows, schema: {id: long, name: string(2)}}
                """));

    assertThat(plan.steps()).extracting(Step::id).containsExactly("orders", "sum", "map", "lands");
    assertThat(plan.subjobs())
        .containsExactly(new Subjob(List.of("orders", "lands", "map", "sum"), List.of()));
    Step sum = plan.steps().get(1);
    assertThat(sum.outputs().get("main")).hasToString("{land: string(2), count: long}");
    assertThat(sum.outputs().get("reject").names())
        .containsExactly("land", "twice", "errorCode", "errorMessage");
    assertThat(sum.sequential()).isTrue();
    Value.Entries columns = (Value.Entries) plan.steps().get(2).settings().fields().get("columns");
    Value.Code twice =
        (Value.Code) ((Value.Fields) columns.entries().get("twice")).fields().get("value");
    assertThat(twice.type()).isEqualTo(DataType.LONG);
    assertThat(twice.variables()).containsOnlyKeys("row", "lands");
    assertThat(twice.positions().apply(twice.text().indexOf('*')).toString()).endsWith(":10:41");
  }

  @Test
  void aColumnOfSeveralLinksIsRequiredOnlyIfItIsInAll() {
    Plan plan =
        plan(
            checkWith(
                """
                more: {type: Rows, schema: {id: int, amount: "decimal(10,2) required", note: string}}
                out: {type: Store, from: [orders, more]}
                """));

    assertThat(plan.steps().get(2).input())
        .hasToString("{id: int, amount: decimal(10,2), note: string}");
  }

  @Test
  void columnsThatOnlyARunFindsMayPassThrough() {
    Plan plan =
        plan(
            check(
                """
                context: {all: {type: boolean, default: true}}
                components:
                  in: {type: Table, connection: {url: "jdbc:h2:x"}}
                  some: {type: Filter, from: in, condition: context.all}
                  sum: {type: Sum, from: some.else, groupBy: [anything]}
                  out: {type: Store, from: sum}
                """));

    assertThat(plan.steps().subList(1, 4)).extracting(Step::input).containsOnlyNulls();
    assertThat(plan.steps().get(1).outputs()).containsOnlyKeys("main", "else", "reject");
    assertThat(((Value.Code) plan.steps().get(1).settings().fields().get("condition")).type())
        .isEqualTo(DataType.BOOLEAN);
    assertThat(plan.steps().get(3).counters()).containsExactly("NB_LINE_INSERTED");
  }

  @Test
  void theProjectsFilesAreInlinedAndListed() {
    write("millrace.yaml", "format: 1\ntimeZone: UTC\ncontext: {url: 'jdbc:h2:x'}\n");
    write("schemas/sales/order.yaml", "format: 1\nid: int\n");
    write("connections/warehouse.yaml", "url: ${url}\npassword: ${env:PASSWORD}\n");
    write("contexts/prod.yaml", "url: jdbc:postgresql://db/x\nday: monday\nunrelated: 1\n");
    Path job =
        write(
            "jobs/daily.job.yaml",
            """
            context: {day: sunday}
            contexts: {prod: {day: friday}, far: {url: "${env:URL}"}}
            components:
              in: {type: Table, connection: warehouse, schema: sales/order}
            """);

    Plan plan = plan(checker.check(job));

    assertThat(plan.name()).isEqualTo("daily");
    assertThat(plan.timeZone()).isEqualTo("UTC");
    assertThat(plan.projectRoot()).isEqualTo(root);
    assertThat(plan.parameters()).extracting(Parameter::name).containsExactly("url", "day");
    assertThat(plan.contexts().get("prod"))
        .isEqualTo(Map.of("url", "jdbc:postgresql://db/x", "day", "friday"));
    assertThat(plan.steps().get(0).libraries()).containsExactly("h2", "postgresql", "any");
    assertThat(plan.steps().get(0).outputs().get("main")).hasToString("{id: int}");
    assertThat(plan.secrets()).isEmpty();
    assertThat(plan.files())
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(
                    "jobs/daily.job.yaml",
                    "jobs/millrace.yaml",
                    "millrace.yaml",
                    "contexts",
                    "contexts/prod.yaml",
                    "schemas/sales/order.yaml",
                    "connections/warehouse.yaml")
                .map(root::resolve)
                .toList());
  }

  @Test
  void aColumnMayBeNamedFormat() {
    write("schemas/s.yaml", "format: string\n");

    Plan plan = plan(check("components: {a: {type: Rows, schema: s}}"));

    assertThat(plan.steps().get(0).outputs().get("main")).hasToString("{format: string}");
  }

  @Test
  void subjobsRunInTheFilesOrderUnlessTriggersSayOtherwiseAndLoopsStayTogether() {
    Plan plan =
        plan(
            checkWith(
                """
                last: {type: Say, after: once, message: "${second.NB_LINE}"}
                first: {type: Say, forEach: orders, when: globals.orders.id > 1}
                once: {type: Say}
                second: {type: Say, onError: first, message: "${orders.note}"}
                """));

    assertThat(plan.subjobs())
        .containsExactly(
            new Subjob(List.of("orders"), List.of()),
            new Subjob(List.of("first"), List.of("orders")),
            new Subjob(List.of("second"), List.of("orders")),
            new Subjob(List.of("once"), List.of()),
            new Subjob(List.of("last"), List.of()));
    assertThat(plan.steps().get(2).triggers().when().text()).isEqualTo("globals.orders.id > 1");
  }

  @Test
  void whatALoopWaitsForRunsBeforeItsSource() {
    Plan plan =
        plan(
            checkWith(
                """
                other: {type: Say}
                prepare: {type: Say}
                body: {type: Say, forEach: orders, after: prepare}
                """));

    assertThat(plan.subjobs())
        .flatExtracting(Subjob::steps)
        .containsExactly("other", "prepare", "orders", "body");
  }

  @Test
  void whatCannotRunWithoutADeactivatedComponentIsLeftOutWithItsMistakes() {
    CheckedJob checked =
        checkWith(
            """
            off: {type: Filter, from: orders, active: false, conditon: row.nope}
            load: {type: Store, from: off}
            cleanUp: {type: Say, after: load, message: "${load.NB_LINE}"}
            onlyAlarm: {type: Say, onError: load}
            alarm: {type: Say, onError: [load, orders]}
            missing: {type: NotInstalled, active: false}
            """);

    assertThat(plan(checked).steps()).extracting(Step::id).containsExactly("orders", "alarm");
    assertThat(checked.plan().steps().get(1).triggers().onError()).containsExactly("orders");
    assertThat(checked.leftOut())
        .containsExactlyInAnyOrder("off", "load", "cleanUp", "onlyAlarm", "missing");
    assertThat(checked.steps().get("load").input().names()).contains("amount");
  }

  @Test
  void aJobMayBeJson() {
    Plan plan =
        plan(
            check(
                "{\n\t\"job\":\"json\",\n\t\"components\": {\n\t\t\"a\":"
                    + "{\"type\":\"Say\",\"message\":\"a\\/b \\u00e9\"}\n\t}\n}\n"));

    assertThat(plan.steps().get(0).settings().fields().get("message")).isEqualTo(literal("a/b é"));
  }

  @Test
  void aHalfFinishedJobStillHasItsComponentsLinksAndSchemas() {
    CheckedJob checked =
        check(
            ORDERS
                + """
                  some: {type: Filter, from: orders}
                  other: {type: Missing, from: some.else, lookups: {orders: {}}, after: gone}
                notes:
                  - {text: Look, at: [1, 2], size: [30, 40]}
                layout: {some: [80, -120], gone: [0, 0]}
                context: {broken: "
                """);

    assertProblems(checked, "8:19: this quote is never closed");
    assertThat(checked.job().components().get("other").wires())
        .extracting(wire -> wire.type() + " " + wire.source())
        .containsExactly("ROW some.else", "LOOKUP orders", "AFTER gone");
    assertThat(checked.steps().get("some").outputs().get("else").names()).contains("amount");
    assertThat(checked.job().layout()).containsEntry("some", new Job.Point(80, -120));
    assertThat(checked.job().notes())
        .containsExactly(new Job.Note("Look", new Job.Point(1, 2), new Job.Point(30, 40)));
  }

  @Test
  void aWideAndLongJobIsChecked() {
    StringBuilder job = new StringBuilder("components:\n  c0:\n    type: Rows\n    schema:\n");
    IntStream.range(0, 1000).forEach(column -> job.append("      n" + column + ": int\n"));
    for (int index = 1; index < 300; index++) {
      job.append(
          "  c%d: {type: Filter, from: c%d, condition: row.n999 > 0}\n"
              .formatted(index, index - 1));
    }

    Plan plan = plan(check(job.toString()));

    assertThat(plan.steps().get(299).outputs().get("reject").size()).isEqualTo(1002);
  }

  @Test
  void aConnectionCanBeCheckedOutsideAJob() {
    write("connections/db.yaml", "url: ${url}\npassword: ${env:P}\n");
    write("connections/bad.yaml", "uri: x\n");
    write("contexts/prod.yaml", "url: jdbc:h2:x\n");
    Project project = Project.around(root);

    CheckedConnection db = checker.checkConnection(project, "db");

    assertThat(db.type().name()).isEqualTo("Table");
    assertThat(db.plan().parameters()).extracting(Parameter::name).containsExactly("url");
    assertThat(db.plan().contexts()).isEqualTo(Map.of("prod", Map.of("url", "jdbc:h2:x")));
    assertThat(db.settings().bind(macro -> "real"))
        .isEqualTo(new Fakes.Server("real", new Secret("real"), Map.of()));
    assertThatThrownBy(() -> checker.checkConnection(project, "dbs"))
        .hasMessage("there is no connections/dbs.yaml in the project; did you mean 'db'?");
    assertThatThrownBy(() -> checker.checkConnection(project, "bad"))
        .hasMessageEndingWith("bad.yaml:1:1: 'uri' is not a key of 'bad'; did you mean 'url'?");
  }
}
