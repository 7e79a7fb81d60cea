package io.millrace.components.ojai;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.support.text.Json;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ojai.Value;
import org.ojai.store.Connection;
import org.ojai.store.DriverManager;

class OjaiOutputTest {
  @ParameterizedTest
  @ValueSource(strings = {"update", "replaceExisting"})
  void rowsOfOneIdAndRejectsKeepTheInputsOrder(String action, @TempDir Path own) {
    Store people = new Store(new Workspace(own)).filled();

    Result result =
        people.write(
            "[[2, First, 1], [9, Nine, 9], [1, Ann, 2], [2, Last, 3], [0, Zero, 0]]",
            "actionOnData: " + action);

    assertThat(result.exits(3).rejects("out"))
        .extracting(row -> row.get("_id"))
        .containsExactly("9", "0");
    assertThat(people.people()).isEqualTo("1 Ann 2; 2 Last 3");
  }

  @Test
  void aParentIsThereOnlyForColumnsThatAreNotNull(@TempDir Path own) {
    Store nested = new Store(new Workspace(own));
    String schema = "schema: {x: int, y: date, z: string, w: boolean, _id: int, v: long}";
    String rows =
        "rows: [[1, 2026-01-31, é, true, 1, -5], [null, null, z, null, 2, null], [null, null, null, false, 3, null]]";
    String mapping = "mapping: {x: a.b, y: a.b, z: a, w: c.b}";

    nested
        .workspace()
        .run(
            Store.writing(schema + ", " + rows, "table: people, actionOnTable: create, " + mapping))
        .succeeds();

    assertThat(nested.documents())
        .containsExactly(
            "{'_id':'1','a':{'b':{'x':1,'y':'2026-01-31'},'z':'é'},'c':{'b':{'w':true}},'v':-5}",
            "{'_id':'2','a':{'z':'z'}}",
            "{'_id':'3','c':{'b':{'w':false}}}");
    assertThat(
            nested
                .read(
                    "schema: {w: boolean, z: string, x: long required}, mapping: {x: a.b, z: a, w: c.b}")
                .exits(3)
                .out())
        .isEqualTo("{\"w\":true,\"z\":\"é\",\"x\":1}\n");
  }

  private static final String BEFORE = "1 Ada 36; 2 Bruno 29";

  private Workspace workspace;
  private Store store;

  @BeforeEach
  void createWorkspace(@TempDir Path folder) {
    workspace = new Workspace(folder);
    store = new Store(workspace);
  }

  @ParameterizedTest
  @CsvSource({
    "none, there is no table people, 1 Ada 36; 2 Bruno 29; 3 Chen 51",
    "create, 3 Chen 51, exists already",
    "createIfNotExists, 3 Chen 51, 1 Ada 36; 2 Bruno 29; 3 Chen 51",
    "dropAndCreate, there is no table people, 3 Chen 51",
    "dropIfExistsAndCreate, 3 Chen 51, 3 Chen 51",
    "truncate, there is no table people, 3 Chen 51"
  })
  void eachActionOnAMissingAndAnExistingTable(String action, String ifMissing, String ifThere) {
    for (String expected : List.of(ifMissing, ifThere)) {
      Result result = store.write("[[3, Chen, 51]]", "actionOnTable: " + action);
      if (expected.endsWith("51")) {
        result.succeeds();
        assertThat(store.people()).isEqualTo(expected);
      } else {
        result.exits(1).says(expected);
      }
      store.filled();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "replace, true, 0, 2 Bo null; 3 Chen 51",
    "insertOrReplace, false, 0, 1 Ada 36; 2 Bo null; 3 Chen 51",
    "replaceExisting, true, 1, 1 Ada 36; 2 Bo null",
    "update, true, 1, 1 Ada 36; 2 Bo null",
    "delete, true, 0, 1 Ada 36"
  })
  void eachActionOnData(String action, boolean bulk, int rejected, String expected) {
    Result result =
        store
            .filled()
            .write(
                "[[3, Chen, 51], [2, Bo, null]]",
                "bulkWrite: " + bulk + ", actionOnData: " + action);

    assertThat(result.exits(rejected == 0 ? 0 : 3).rows("out")).isEqualTo(2 - rejected);
    assertThat(result.rejects("out"))
        .hasSize(rejected)
        .allMatch(row -> row.get("errorCode").equals("ID_NOT_FOUND"));
    assertThat(store.people()).isEqualTo(expected);
  }

  @Test
  void anUpdateKeepsTheFieldsThatItDoesNotName() {
    store.filled();

    workspace
        .run(
            Store.writing(
                "schema: {_id: int, city: string, more: document}, rows: [[1, Oslo, '{\"person\": {\"Name\": \"A\"}, \"a.b\": []}']]",
                "table: people, actionOnData: update, mapping: {city: person.home, more: $}"))
        .succeeds();

    assertThat(store.documents().get(0))
        .isEqualTo(
            "{'_id':'1','person':{'name':'Ada','home':{'city':'Oslo'},'Name':'A'},'age':36,'a.b':[]}");
  }

  /** The first copies stored bytes, and the second applies OJAI's mutations. */
  @Test
  void anUpdateInBulkGivesTheDocumentsThatSingleOnesDo() {
    Random random = new Random(7);
    List<List<String>> documents = new ArrayList<>();
    List<List<Object>> rows = new ArrayList<>();
    for (int id = 0; id < 100; id++) {
      Map<String, Object> document = fields(random, 0);
      document.put("_id", "" + id);
      documents.add(List.of(Json.format(document)));
      List<Object> row = new ArrayList<>(List.of(random.nextInt(110)));
      BigDecimal decimal = BigDecimal.valueOf(random.nextLong() >> (8 + random.nextInt(56)), 2);
      for (Object value : List.of(7, "x", decimal, "2026-01-31", true)) {
        row.add(random.nextBoolean() ? value : null);
      }
      rows.add(row);
    }
    String job =
        """
    components:
      old: {type: FixedFlowInput, schema: {doc: document}, rows: %s}
      load: {type: OjaiOutput, from: old, table: people, actionOnTable: dropIfExistsAndCreate}
      in: {type: FixedFlowInput, schema: {_id: int, a: int, b: string, c: "decimal(18,2)", d: date, e: boolean}, rows: %s}
      out: {type: OjaiOutput, from: in, table: people, actionOnData: update, mapping: {a: b.a, b: b.a, c: b, d: c}, bulkWrite: '${env:BULK}'}
    """
            .formatted(Json.format(documents), Json.format(rows));
    List<List<?>> results = new ArrayList<>();
    for (String bulk : List.of("true", "false")) {
      Result result = workspace.env("BULK", bulk).run(job).exits(3);
      results.add(List.of(result.rejects("out"), store.documents()));
    }
    assertThat(results.get(0)).isEqualTo(results.get(1));
  }

  private static Map<String, Object> fields(Random random, int depth) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (int left = random.nextInt(7); left > 0; left--) {
      List<Object> leaves =
          Arrays.asList(null, 1, "old", new BigDecimal("0.5"), List.of(Map.of("a", 1)));
      fields.put(
          "" + "abcde".charAt(random.nextInt(5)),
          depth < 2 && random.nextInt(3) > 0
              ? fields(random, depth + 1)
              : leaves.get(random.nextInt(5)));
    }
    return fields;
  }

  @Test
  void aDuplicateStopsTheJobUnlessALinkTakesIt() {
    String job =
        store
            .filled()
            .job("[[3, Chen, 51], [2, Bo, 1], [4, Dara, 44], [3, Cy, 2]]", "bulkWriteSize: 3");

    workspace.run(job).exits(1).says("the _id '2' already", "insertOrReplace", "out.reject");
    assertThat(store.people()).isEqualTo(BEFORE);

    Result linked =
        workspace.run(job + "  log: {type: LogRow, from: out.reject, format: json}").succeeds();
    assertThat(linked.printedRows()).extracting(row -> row.get("name")).containsExactly("Bo", "Cy");
    assertThat(store.people()).isEqualTo(BEFORE + "; 3 Chen 51; 4 Dara 44");
  }

  @Test
  void aTableIsNotReplacedByNothingOrByAnInputWithRejects() {
    store.filled();

    store.write("[]", "actionOnData: replace").exits(1).says("allowEmpty");
    store
        .write("[[3, Chen, 51], [null, Dara, 44], ['', Eli, 9]]", "actionOnTable: truncate")
        .exits(1)
        .says("maxRejects");

    assertThat(store.people()).isEqualTo(BEFORE);
  }

  @Test
  void columnsNestToAnyDepthAndNullsAreLeftOut() {
    workspace
        .run(
            Store.writing(
                "schema: {_id: long, a: int, b: int, c: document}, rows: [[7, 1, null, '{\"x\": null}'], [8, null, null, null]]",
                "table: people, actionOnTable: create, mapping: {a: 'p.q.`r.s`', b: other, c: p}"))
        .succeeds();

    assertThat(store.documents())
        .containsExactly("{'_id':'7','p':{'q':{'r.s':{'a':1}},'c':{'x':null}}}", "{'_id':'8'}");
  }

  @Test
  void wholeDocumentsAreCopiedWithTheirTypesOverTheTableThatTheyCameFrom() {
    String schema = "schema: {_id: bytes, day: date, f: float, at: instant}";
    workspace
        .run(
            Store.writing(
                schema + ", rows: [[AP8=, 1988-07-01, 0.1, '2026-01-31T12:00:00Z']]",
                "table: people, actionOnTable: create"))
        .succeeds();

    workspace
        .run(
            """
            components:
              in: {type: OjaiInput, table: people}
              out: {type: OjaiOutput, from: in, table: people, actionOnData: replace}
            """)
        .succeeds();

    try (Connection connection =
        DriverManager.getConnection("ojai:embedded:" + workspace.path(".millrace/ojai"))) {
      List<Value.Type> types = new ArrayList<>();
      connection
          .getStore("people")
          .find()
          .forEach(document -> document.forEach(field -> types.add(field.getValue().getType())));
      assertThat(types)
          .containsExactly(
              Value.Type.BINARY, Value.Type.DATE, Value.Type.FLOAT, Value.Type.TIMESTAMP);
    }
  }

  @Test
  void sinksOnOneStoreCommitTogether() {
    String job =
        store.filled().job("[[1, Ann, 1]]", "actionOnTable: truncate")
            + "  second: {type: OjaiOutput, from: in, url: 'ojai:embedded:./.millrace/ojai', table: copy, actionOnTable: '${env:ACTION}'}";

    workspace.env("ACTION", "none").run(job).exits(1);
    assertThat(store.people()).isEqualTo(BEFORE);

    workspace.env("ACTION", "create").run(job).succeeds();
    assertThat(store.people()).isEqualTo("1 Ann 1");
    assertThat(new Store(workspace, "table: copy").documents()).hasSize(1);
  }

  @Test
  void mistakesAreFoundByCheck() {
    workspace
        .check(
            Store.writing(
                "schema: {id: int, name: string}",
                "url: 'embedded:x', table: t, mapping: {nmae: a, id: name}, actionOnTable: truncate, actionOnData: delete"))
        .exits(2)
        .says(
            "needs a column named _id",
            "an OJAI URL looks like",
            "did you mean 'name'",
            "'name' cannot be a parent of id",
            "leaves no documents for delete");
  }

  @Test
  void anUnknownDriverIsNamedWithoutTheUrlsOptions() {
    Result result = store.write("[[1, Ada, 36]]", "url: 'ojai:other:db?token=hunter2'");

    assertThat(result.exits(1).says("no OJAI driver accepts ojai:other:db", "--lib").err())
        .doesNotContain("hunter2");
  }
}
