package io.millrace.components.formats.json;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.components.formats.FormatTest;
import io.millrace.testkit.Result;
import org.junit.jupiter.api.Test;

class JsonOutputTest extends FormatTest {
  private static final String SCHEMA = "id: int, city: string, day: date";
  private static final String ROWS = "[1, Bern, 2026-01-31], [1, Rome, null], [2, null, null]";

  @Test
  void rowsAreNestedUnderTheirParentsAndTheArrayUnderItsKey() {
    write(
            SCHEMA,
            ROWS,
            "type: FileOutputJson, path: out.json, arrayPath: a.data, mapping: {city: at}, omitNulls: true, patterns: {day: d.M.yyyy}")
        .succeeds();

    assertThat(workspace.read("out.json"))
        .isEqualTo(
            """
            {"a":{"data":[
            {"id":1,"at":{"city":"Bern"},"day":"31.1.2026"},
            {"id":1,"at":{"city":"Rome"}},
            {"id":2}
            ]}}
            """);
  }

  @Test
  void onlyLinesAreAppendedTo() {
    workspace.write("out.jsonl", "{\"id\":0}");

    write("id: int", "[1]", "type: FileOutputJson, path: out.jsonl, append: true").succeeds();

    assertThat(workspace.read("out.jsonl")).isEqualTo("{\"id\":0}\n{\"id\":1}\n");
    write("id: int", "[1]", "type: FileOutputJson, path: out.json, append: true")
        .exits(2)
        .says("only JSON Lines");
  }

  @Test
  void aFieldHoldsARowOrARunOfRows() {
    assertThat(
            rows(
                transform(
                        SCHEMA,
                        ROWS,
                        "type: WriteJsonField, target: json, columns: [city], keep: [id]")
                    .succeeds()))
        .containsExactly("1|{\"city\":\"Bern\"}", "1|{\"city\":\"Rome\"}", "2|{\"city\":null}");
    assertThat(
            transform(
                    SCHEMA,
                    ROWS,
                    "type: WriteJsonField, target: stops, groupBy: [id], as: object, omitNulls: true")
                .succeeds()
                .out())
        .isEqualTo(
            """
            {"id":1,"stops":[{"city":"Bern","day":"2026-01-31"},{"city":"Rome"}]}
            {"id":2,"stops":[{}]}
            """);
  }

  @Test
  void extractingGivesAllOfARowsRecordsOrRejectsItWhole() {
    Result result =
        transform(
            "id: int, json: string",
            "[1, '{\"a\":[{\"n\":1},{\"n\":2}]}'], [2, '{\"a\":[{\"n\":3},{\"n\":\"x\"},{\"n\":4}]}'], [3, '{\"a\":[]}'], [4, null], [5, '{']",
            "type: ExtractJsonFields, column: json, loop: '$.a[*]', fields: {n: int}");

    assertThat(rows(result.exits(3))).containsExactly("1|1", "1|2", "3|null", "4|null");
    assertThat(refusals(result))
        .containsExactly(
            "column n: 'x' is not a valid int", "the JSON text ends too early (at column 2)");
  }
}
