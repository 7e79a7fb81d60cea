package io.millrace.components.formats.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.components.formats.DuckDb;
import io.millrace.components.formats.FormatTest;
import io.millrace.testkit.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonInputTest extends FormatTest {
  private static final String ORDERS =
      """
      {"meta": {"day": "31/01/2026"},
       "orders": [
        {"id": 1, "items": [{"sku": "a", "price": 1.250}, {"sku": "b", "price": 2e1}], "who": {"a.b": "Ann"}},
        {"id": 2, "items": []},
        {"id": 3, "items": [{"sku": "c", "price": "x"},
                            {"sku": "d", "tags": ["p", 7]}]}],
       "total": 3}
      """;

  private Result read(String name, String text, String keys) {
    workspace.write(name, text);
    return read("type: FileInputJson, path: " + name + ", " + keys);
  }

  @Test
  void nestedLoopsTakeValuesFromBeforeAndAfterTheRecord() {
    Result result =
        read(
            "in.json",
            ORDERS,
            """
            loop: '$.orders[*].items[*]', schema: {sku: string, price: 'decimal(6,3)', tags: object,
                id: {type: int, source: ../id}, who: {type: string, source: "../who['a.b']"},
                day: {type: date, source: $.meta.day}, total: {type: int, source: ../../total}}""");

    assertThat(rows(result.exits(3)))
        .containsExactly(
            "a|1.250|null|1|Ann|2026-01-31|3",
            "b|20.000|null|1|Ann|2026-01-31|3",
            "d|null|[\"p\",7]|3|null|2026-01-31|3");
    assertThat(rejects(result)).containsExactly("5: column price: 'x' is not a valid decimal");
    assertThat(result.rejects("in").get(0))
        .containsEntry("errorRecord", "{\"sku\":\"c\",\"price\":\"x\"}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "$..items[*]; sku; a b c d",
        "$..items; sku; a b c d",
        "$..sku; @; a b c d",
        "$.orders; id; 1 2 3",
        "$.orders[-1].items[1:]; sku; d",
        "$.orders[0]['items'][?(@.price < 5)]; sku; a",
        "$.orders[?(@.id > 1 && !@.who)]; items.length(); 0 2",
        "$.orders[*]; items[?(@.sku == 'b' || @.sku == 'd')].sku; b null d",
        "$.orders[2].items[1].tags[*]; ../../id; 3 3",
        "$; meta; {\"day\":\"31/01/2026\"}"
      })
  void pathsFindWhatJsonPathDefines(String loop, String source, String expected) {
    Result result =
        read(
            "in.json",
            ORDERS,
            "loop: \"" + loop + "\", schema: {v: {type: string, source: \"" + source + "\"}}");

    assertThat(String.join(" ", rows(result.succeeds()))).isEqualTo(expected);
  }

  @Test
  void severalValuesForOneColumnAreNeverDroppedInSilence() {
    String keys = "loop: '$.orders[0]', schema: {v: {type: string, source: 'items[*].sku'}}";

    read("in.json", ORDERS, keys).exits(1).says("2 values are found");
    assertThat(rows(read("in.json", ORDERS, keys + ", manyMatches: list")))
        .containsExactly("[\"a\",\"b\"]");
    assertThat(rows(read("in.json", ORDERS, keys + ", manyMatches: first"))).containsExactly("a");
  }

  @Test
  void aMisspeltPathIsNamed() {
    read("in.json", ORDERS, "loop: '$.order[*]', schema: {id: int}")
        .exits(1)
        .says("has no 'order' there");
    read("in.json", ORDERS, "loop: $.orders, schema: {ID: int}")
        .succeeds()
        .says("no record has 'ID'");
    read("in.json", ORDERS, "loop: '$.orders[', schema: {id: int}")
        .exits(2)
        .says("is expected at the end");
  }

  @Test
  void aBadLineIsRejectedAndTheOthersGoOn() {
    Result result =
        read(
            "in.jsonl",
            "\uFEFF{\"id\":1,\"s\":\"\\u00e9\\n\"}\r\n\r\n{\"id\":2,\r\n{\"id\":3,\"id\":4}\n{\"s\":\"\\ud83d\"}\n{\"s\":\"\",\"id\":5,\"x\":[]}",
            "schema: {id: int, s: string}");

    assertThat(rows(result.exits(3))).containsExactly("1|é\n", "5|");
    assertThat(rejects(result))
        .satisfiesExactly(
            reject -> assertThat(reject).startsWith("3: the JSON text ends too early"),
            reject -> assertThat(reject).startsWith("4: column id: 2 values"),
            reject -> assertThat(reject).startsWith("5: ").containsIgnoringCase("surrogate"));
    assertThat(result.rejects("in").get(0)).containsEntry("errorRecord", "{\"id\":2,");
  }

  @Test
  void aMalformedDocumentStopsTheJobAtItsPlace() {
    read("in.json", "[{\"id\":1},\n{\"id\":2,}]", "schema: {id: int}")
        .exits(1)
        .says("in.json:2:", "not valid JSON");
    workspace.write("in.json", "[{\"id\":1},\n{\"s\":\"Müller\"}]".getBytes(ISO_8859_1));
    read("type: FileInputJson, path: in.json, schema: {id: int}")
        .exits(1)
        .says("in.json:2: the text is not valid UTF-8");
  }

  @Test
  void anEmptyDocumentIsAFailureAndAnArrayMayHaveAnyName() {
    read("in.json", "\n", "schema: {id: int}").exits(1).says("in.json is empty");
    assertThat(rows(read("in.jsonl", "[\n{\"id\":1}\n]", "schema: {id: int}").succeeds()))
        .containsExactly("1");
  }

  @Test
  void sizeAndNestingHaveLimits() {
    String keys = "maxRecordMegabytes: 1, schema: {id: int}";
    String many = "{\"id\":1},".repeat(60_000) + "{}";

    read("in.json", "[".repeat(100_000), keys).exits(1).says("nested 400 levels at most");
    read("in.json", "{\"a\":\"" + "x".repeat(3 << 20) + "\"}", keys)
        .exits(1)
        .says("larger than 1 MB");
    read("in.json", "{\"a\":[" + many + "]}", keys).exits(1).says("loop over smaller parts");
    assertThat(
            read("in.json", "{\"a\":[" + many + "]}", keys + ", loop: $.a").succeeds().rows("in"))
        .isEqualTo(60_001);
    read(
            "in.json",
            "{\"a\":[" + many + "],\"n\":1}",
            "maxRecordMegabytes: 1, loop: $.a, schema: {n: {type: int, source: $.n}}")
        .exits(1)
        .says("wait for a value around them");
  }

  @Test
  void aDateFormatThatOnlyALateLineDecidesHoldsThroughout() {
    String lines = "{\"day\":\"03/04/2026\"}\n".repeat(30_000);

    Result result = read("in.jsonl", lines + "{\"day\":\"13/04/2026\"}\nx", "schema: {day: date}");

    assertThat(rows(result.exits(3))).hasSize(30_001).containsOnly("2026-04-03", "2026-04-13");
    assertThat(rejects(result).get(0)).startsWith("30002: ");
    read("in.jsonl", lines, "schema: {day: date}").exits(1).says("in.jsonl:1:", "fits both");
    assertThat(
            read("in.jsonl", lines + "{\"day\":\"13/04/2026\"}", "schema: {day: date}, limit: 5")
                .rows("in"))
        .isEqualTo(5);
  }

  @Test
  void theLoopAndColumnsAreGuessed() {
    workspace.write(
        "in.json",
        "{\"n\":2,\"data\":{\"rows\":[{\"id\":1,\"zip\":\"123\",\"at\":{\"day\":\"2026-01-31\"},\"tags\":[]},{\"id\":2,\"at\":null}]}}");

    assertThat(workspace.millrace("schema", "in.json").succeeds().out())
        .contains(
            "$.data.rows[*]",
            "id: long",
            "zip: string",
            "at_day: {type: date, source: at.day}",
            "tags: object");
    assertThat(rows(read("type: FileInputJson, path: in.json, loop: $.data.rows").succeeds()))
        .containsExactly("1|123|2026-01-31|[]", "2|null|null|null");
  }

  @ParameterizedTest
  @ValueSource(strings = {"jsonl", "json"})
  void duckDbReadsBackWhatItWroteAfterACopy(String ending) {
    String query =
        "SELECT i AS id, DATE '2026-01-01' + i::INT AS day, i % 2 = 0 AS even, {'text': chr(1 + i::INT % 300) || '\"😀'} AS nested FROM range(9000) t(i)";
    DuckDb.run(
        workspace,
        "COPY ("
            + query
            + ") TO '@in."
            + ending
            + "' (format json, array "
            + ending.equals("json")
            + ")");

    workspace
        .run(
            job(
                "in: {type: FileInputJson, path: in."
                    + ending
                    + ", schema: {id: long, day: date, even: boolean, text: {type: string, source: nested.text}}}",
                "out: {type: FileOutputJson, from: in, mapping: {text: nested}, path: out."
                    + ending
                    + "}"))
        .succeeds();

    assertThat(DuckDb.run(workspace, "FROM '@out." + ending + "'"))
        .isEqualTo(DuckDb.run(workspace, query));
  }
}
