package io.millrace.components.ojai;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OjaiInputTest {
  private static final String SCHEMA =
      "schema: {_id: int, name: string, age: int, born: date, seen: instant, fine: instant}, mapping: {name: person}";

  private static final String QUERYING =
      """
      context: {least: '30', who: 'x"}, "$or": {"a'}
      components:
        in: {type: OjaiInput, table: people, %s, query: '${env:QUERY}'}
        log: {type: LogRow, from: in, format: json}
      """
          .formatted(SCHEMA);

  private static Workspace workspace;
  private static Store store;

  @BeforeAll
  static void load(@TempDir Path folder) {
    workspace = new Workspace(folder);
    store = new Store(workspace);
    String rows =
        """
        schema: {_id: int, name: string, age: int, born: date, seen: instant, fine: instant}, rows: [
            [1, Ada, 36, 1990-01-31, '2026-01-31T12:00:00Z', '2026-01-31T12:00:00Z'],
            [2, '30', 29, 1969-12-31, '2026-01-31T12:00:00.001Z', '2026-01-31T12:00:00.000002Z'],
            [10, null, null, null, null, null]]""";
    workspace
        .run(
            Store.writing(
                rows,
                "table: people, actionOnTable: create, mapping: {name: person}, textColumns: [fine]"))
        .succeeds();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                                                     | 1 10 2
          {age: 36}                                              | 1
          {age: {$gt: 29.5, $lte: 36}}                           | 1
          {"$lt": {"age": 30}}                                   | 2
          {age: null}                                            | 10
          {age: {$nin: [36, 7]}}                                 | 10 2
          {$or: [{_id: 10}, {"person.name": {$like: "A%"}}]}     | 1 10
          {"person.name": 30}                                    | 2
          {age: {$ge: {$context: "least"}}}                      | 1
          {"person.name": {$context: "who"}}                     | ''
          {born: {$between: ["1960-01-01", "1970-01-01"]}}       | 2
          {seen: {$ge: "2026-01-31T12:00:00.000001Z"}}           | 2
          {seen: {$lt: "2026-01-31T12:00:00.000001Z"}}           | 1
          {seen: "2026-01-31T12:00:00.000001Z"}                  | ''
          {fine: {$gt: "2026-01-31T12:00:00.000001Z"}}           | 2
          {fine: "2026-01-31T13:00:00+01:00"}                    | 1
          """)
  void aQueryPicksDocumentsInIdOrder(String query, String ids) {
    Result result = workspace.env("QUERY", query).run(QUERYING).succeeds();

    assertThat(
            result.printedRows().stream()
                .map(row -> row.get("_id").toString())
                .collect(Collectors.joining(" ")))
        .isEqualTo(ids);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          {age: {$gtt: 1}}          | '$gtt' is not an operator
          {name: "Ada"}             | the column name is the field "person.name"
          {age: Ada}                | not valid JSON
          {born: "31/01/1990"}      | '31/01/1990' is not a valid date
          {_id: {$gt: 9}}           | an _id is text
          {age: {$context: "most"}} | no context parameter 'most'
          """)
  void aMistakeInAQueryIsFoundBeforeAnythingRuns(String query, String message) {
    store.read(SCHEMA + ", query: '" + query + "'").exits(2).says(message);
  }

  @Test
  void selectCutsWholeDocumentsAndLimitEndsTheReading() {
    assertThat(store.read("select: [person.name], limit: 2").succeeds().out().lines())
        .containsExactly(
            "{\"doc\":{\"_id\":\"1\",\"person\":{\"name\":\"Ada\"}}}",
            "{\"doc\":{\"_id\":\"10\"}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    {"item.price": {$gt: 9.5}}                | 2
    {"item.price": {$lt: 10}}                 | 1
    {"item.price": 10}                        | 2
    {"item.price": {$nin: [9.5, 10]}}         | 3
    {big: 9007199254740993}                   | 2
    """)
  void aNumberStoredAsTextIsComparedAsANumber(String query, String first) {
    String schema = "schema: {_id: int, price: 'decimal(5,2)', big: long, doc: document}";
    String prices = "table: prices, mapping: {price: item, doc: $}";
    workspace
        .run(
            Store.writing(
                schema
                    + ", rows: [[1, 9.5, 9007199254740992, '{\"x\": 1}'], [2, 10, 9007199254740993, '{\"x\": 1}'], [3, 100, 0, '{\"x\": 1}']]",
                prices + ", actionOnTable: dropIfExistsAndCreate, textColumns: [price]"))
        .succeeds();
    Result result =
        new Store(workspace.env("QUERY", query), prices)
            .read(schema + ", select: [y], limit: 1, query: '${env:QUERY}'");
    assertThat(result.succeeds().out())
        .hasLineCount(1)
        .startsWith("{\"_id\":" + first)
        .doesNotContain("\"x\"");
  }

  @Test
  void aTimeStoredAsTextKeepsEveryDigit() {
    assertThat(store.read("schema: {at: {type: instant, source: fine}}").succeeds().out())
        .contains("12:00:00.000002Z");
  }

  @Test
  void aDocumentThatDoesNotFitIsRejectedWhole() {
    Result result = store.read("schema: {_id: string, age: int required}").exits(3);

    assertThat(result.rejects("in"))
        .singleElement()
        .satisfies(
            reject ->
                assertThat(reject)
                    .containsEntry("errorRecord", "{\"_id\":\"10\"}")
                    .containsEntry("errorLine", 2));
  }

  @Test
  void aMissingTableIsNamedWithTheNearestOne() {
    new Store(workspace, "table: peopel")
        .read("limit: 1")
        .exits(1)
        .says("no table peopel", "did you mean 'people'");
  }
}
