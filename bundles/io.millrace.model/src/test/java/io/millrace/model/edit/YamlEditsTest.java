package io.millrace.model.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Secret;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class YamlEditsTest {
  private static final String FILE =
      """
      # The header.
      job: demo   # its name

      schema:
          # the key
          id: long key   # first
          name: 'string'

          # detached

          day: {type: date, pattern: dd/MM/yyyy}
      rows:
      - [1, a]  # one
      - [2, b]
      query: >
          select a
          from b
      """;

  private static List<Object> path(Object... steps) {
    return List.of(steps);
  }

  @Test
  void aScalarChangesInItsLineAndKeepsItsComment() {
    assertThat(YamlEdits.set(FILE, path("job"), "a: b"))
        .isEqualTo(FILE.replace("job: demo ", "job: \"a: b\" "));
    assertThat(YamlEdits.set(FILE, path("schema", "name"), "int"))
        .isEqualTo(FILE.replace("'string'", "'int'"));
    assertThat(YamlEdits.set(FILE, path("query"), "select x from y\n"))
        .isEqualTo(FILE.replace("select a", "select x").replace("from b", "from y"));
    assertThat(YamlEdits.set(FILE, path("job"), "demo")).isSameAs(FILE);
  }

  @Test
  void newEntriesTakeTheStyleAndIndentationAroundThem() {
    assertThat(YamlEdits.set(FILE, path("schema", "day", "source"), "A, B"))
        .isEqualTo(FILE.replace("yyyy}", "yyyy, source: \"A, B\"}"));
    assertThat(YamlEdits.insert(FILE, path("rows", 1), Arrays.asList(7, null)))
        .isEqualTo(FILE.replace("- [2", "- [7, null]\n- [2"));
    assertThat(YamlEdits.set(FILE, path("more", "text"), "two\nlines"))
        .isEqualTo(FILE + "more:\n    text: |-\n        two\n        lines\n");
  }

  @Test
  void aWholeSchemaChangesOnlyTheColumnsThatDiffer() {
    Schema schema =
        Schema.of(
            Column.of("key", DataType.LONG).asKey(),
            Column.of("price", DataType.decimal(10, 2)),
            Column.of("name", DataType.STRING),
            Column.of("day", DataType.DATE).withPattern("dd/MM/yyyy"));

    assertThat(YamlEdits.set(FILE, path("schema"), schema))
        .isEqualTo(
            FILE.replace(
                "id: long key   # first", "key: long key   # first\n    price: decimal(10,2)"));
  }

  @Test
  void commentsMoveWithTheirEntryAndOutliveIt() {
    assertThat(YamlEdits.move(FILE, path("schema", "id"), 1))
        .contains("schema:\n    name: 'string'\n    # the key\n    id: long key   # first\n\n");
    assertThat(YamlEdits.remove(FILE, path("schema", "id")))
        .isEqualTo(FILE.replace("    id: long key   # first\n", ""));
    assertThat(YamlEdits.move(FILE, path("rows", 0), 1)).contains("- [2, b]\n- [1, a]  # one\n");
    assertThat(YamlEdits.remove(FILE, path("schema", "absent", "deeper"))).isSameAs(FILE);
  }

  @Test
  void lineEndsAByteOrderMarkAndAMissingLastLineBreakStay() {
    assertThat(YamlEdits.set("\uFEFFa: 1\r\nb:\r\n  c: 2", path("b", "d"), 3))
        .isEqualTo("\uFEFFa: 1\r\nb:\r\n  c: 2\r\n  d: 3");
    assertThat(YamlEdits.remove("\uFEFFa: 1\r\nb: 2\r\n", path("a"))).isEqualTo("\uFEFFb: 2\r\n");
  }

  @Test
  void anEmptyFileOrMapGrowsIntoLinesAndShrinksBack() {
    assertThat(YamlEdits.set("# new\n", path("a", "b"), true)).isEqualTo("# new\na:\n  b: true\n");
    assertThat(YamlEdits.set("a: {} # none\n", path("a", "b"), 1)).isEqualTo("a: # none\n  b: 1\n");
    assertThat(YamlEdits.remove("a: # none\n  b: 1\n", path("a", "b"))).isEqualTo("a: {} # none\n");
  }

  @Test
  void jsonStaysJson() {
    String json = "{\n  \"a\": 1,\n  \"b\": [\"x\"]\n}\n";

    assertThat(YamlEdits.set(json, path("c"), Map.of("d", List.of("y", 2))))
        .isEqualTo("{\n  \"a\": 1,\n  \"b\": [\"x\"],\n  \"c\": {\"d\": [\"y\", 2]}\n}\n");
    assertThat(YamlEdits.remove(json, path("b"))).isEqualTo("{\n  \"a\": 1\n}\n");
  }

  @Test
  void anEditReachesNoOtherPathThroughAnAlias() {
    String shared = "a: &s\n  x: 1\nb: *s\nc: 2\n";

    assertThat(YamlEdits.set(shared, path("c"), 3)).isEqualTo(shared.replace("2", "3"));
    assertThat(YamlEdits.set(shared, path("b", "x"), 5))
        .isEqualTo("a: &s\n  x: 1\nb:\n  x: 5\nc: 2\n");
    assertThat(YamlEdits.set(shared, path("a", "x"), 5))
        .isEqualTo("a: &s\n  x: 5\nb:\n  x: 1\nc: 2\n");
    assertThat(YamlEdits.remove(shared, path("a"))).isEqualTo("b:\n  x: 1\nc: 2\n");
  }

  @Test
  void whatWouldLoseSomethingIsRefused() {
    assertThatThrownBy(() -> YamlEdits.set("a: 1\nb: 'open\n", path("a"), 2))
        .hasMessage("line 2 must be corrected first: this quote is never closed");
    assertThatThrownBy(() -> YamlEdits.rename(FILE, path("schema", "id"), "name"))
        .hasMessage("there is a 'name' already");
    assertThatThrownBy(() -> YamlEdits.set(FILE, path("job", "x"), 1))
        .hasMessage("'job' has no place for 'x'");
    assertThatThrownBy(() -> YamlEdits.set(FILE, path("password"), new Secret("hunter2")))
        .hasMessageContaining("never written");
  }

  @Test
  void aJobIsWrittenInTheCompactStyle() {
    String job =
        """
        job: big-orders
        context:
          data: .
          minimum: {type: int, default: 3}
        components:
          orders:
            type: FileInputDelimited
            path: ${data}/orders.csv
            schema:
              order_id: long key
              placed: {type: date, pattern: dd/MM/yyyy, source: Order Date}
              unit_price: decimal(10,2)
            rows:
              - [1, NO, "${x}", null, "null", ""]
          big:
            type: FilterRow
            from: [orders, more.else]
            condition: '!"A".equals(row.b)'
          load:
            type: JdbcTableOutput
            connection: {url: "${url}", user: sa}
            query: |
              select *
                from t
        layout:
          orders: [80, -120]
        """;

    assertThat(YamlWriter.write(YamlEdits.parse(job).root())).isEqualTo(job);
  }
}
