package io.millrace.components.formats.lines;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.components.formats.FormatTest;
import io.millrace.support.text.Json;
import io.millrace.testkit.Result;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LinesTest extends FormatTest {
  @Test
  void fixedWidthsRefuseAValueThatHoldsTheirOwnLineSeparator() {
    Result result =
        write(
            "a: string",
            "['x~y'], [z]",
            "type: FileOutputPositional, path: out.txt, widths: '3', lineSeparator: '~'");

    assertThat(refusals(result)).singleElement().asString().contains("line break");
    assertThat(workspace.read("out.txt")).isEqualTo("z  ~");
  }

  @Test
  void positionalFieldsCountCharacters() {
    workspace.write(
        "in.txt", "REPORT\r\n001Zoë   12,5\r\n\r\n002😀\r\n003Al     1,0 extra\r\nTOTAL 2\r\n");

    Result result =
        read(
            "type: FileInputPositional, path: in.txt, widths: '3,5,5', skipLines: 1, footerLines: 1, schema: {id: string, name: string, n: 'decimal(4,1)'}");

    assertThat(rows(result.exits(3))).containsExactly("001|Zoë|12.5", "002|😀|null");
    assertThat(rejects(result)).containsExactly("5: 'extra' follows the last field");
  }

  @Test
  void positionalOutputPadsAndNeverCutsUnlessAsked() {
    String schema = "id: int, name: string, n: int, day: date";
    String rows = "[-7, Zoë, 1, 2026-01-31], [8, Annabel, null, null], [12345, Al, 1, null]";
    String sink =
        "type: FileOutputPositional, path: out.txt, widths: '4,5,2,8', align: {id: zeros}, patterns: {day: yyyyMMdd}, header: true";

    assertThat(refusals(write(schema, rows, sink).exits(3)))
        .containsExactly(
            "column name: 'Annabel' is wider than 5", "column id: '12345' is wider than 4");
    write(schema, rows, sink + ", overflow: keepEnd, append: true").exits(3);

    assertThat(workspace.read("out.txt").lines())
        .containsExactly(
            "  idname  nday     ",
            "-007Zoë   120260131",
            "-007Zoë   120260131",
            "0008nabel          ");
  }

  @Test
  void widthsAreCheckedAndGuessed() {
    workspace.write("in.prn", "id  name   born\n1   Ann B  2001-02-03\n22  Bobbie 1999-12-31\n");

    read("type: FileInputPositional, path: in.prn, widths: '1,2', schema: {a: int, b: int, c: int}")
        .exits(2)
        .says("2 widths for 3 columns");
    assertThat(workspace.millrace("schema", "in.prn").succeeds().out())
        .contains("4,7,*", "skipLines", "id: long", "born: date");
  }

  @Test
  void regexGroupsAreColumnsByNameOrInOrder() {
    workspace.write("in.log", "job a took 12\nnoise\njob é\n");
    String source =
        "type: FileInputRegex, path: in.log, regex: '^job (?<jobName>\\S+)(?: took (?<n>\\d+))?', schema: ";

    Result named = read(source + "{n: int, job_name: string}");
    assertThat(rows(named.exits(3))).containsExactly("12|a", "null|é");
    assertThat(rejects(named)).containsExactly("2: the text does not match the regex");
    assertThat(rows(read(source + "{a: string}, skipUnmatched: true").succeeds()))
        .containsExactly("a", "é");
    read(source + "{a: int, b: int, c: int}").exits(2).says("2 groups for 3 columns");
  }

  @Test
  void aRegexThatWouldNeverEndRejectsItsLine() {
    workspace.write("in.log", "a".repeat(60) + "\n" + "b".repeat(100_000) + "\nc\n");

    Result result =
        read(
            "type: FileInputRegex, path: in.log, regex: '^(.*a){20}x|^(b|bb)*y|c', schema: {a: string}");

    assertThat(rejects(result.exits(3)))
        .hasSize(2)
        .allMatch(reject -> reject.contains("too many steps"));
  }

  @Test
  void logFilesAreGuessed() {
    workspace.write(
        "web.log",
        "127.0.0.1 - - [31/Jan/2026:12:00:00 +0100] \"GET / HTTP/1.1\" 200 - \"-\" \"curl\"\n");
    workspace.write("other.log", "hello\n");

    Map<?, ?> guess =
        (Map<?, ?>) Json.parse(workspace.millrace("schema", "web.log", "--json").succeeds().out());
    String regex = Json.format(((Map<?, ?>) guess.get("settings")).get("regex"));
    assertThat(
            rows(
                read("type: FileInputRegex, path: web.log, regex: "
                        + regex
                        + ", schema: "
                        + Json.format(guess.get("schema")))
                    .succeeds()))
        .containsExactly("127.0.0.1|-|2026-01-31T11:00:00Z|GET / HTTP/1.1|200|null|-|curl");
    assertThat(workspace.millrace("schema", "other.log").succeeds().out()).contains("line: string");
  }

  @Test
  void fullRowsComeBackAsTheyWere() {
    String text =
        IntStream.range(0, 40_000)
            .mapToObj(line -> line % 9 == 0 ? "\n" : " \"é,\t" + line + "\n")
            .collect(Collectors.joining());
    workspace.write("in.txt", text.replace("\n", "\r\n").getBytes(StandardCharsets.UTF_16));

    workspace
        .run(
            job(
                "in: {type: FileInputFullRow, path: in.txt}",
                "out: {type: FileOutputFullRow, from: in, path: out.txt}"))
        .succeeds();

    assertThat(workspace.read("out.txt")).isEqualTo(text);
  }

  @Test
  void fullRowsTakeOtherLineEndsAndHaveALimit() {
    workspace.write("in.txt", "a\nb|| ||c||d");
    assertThat(
            rows(
                read("type: FileInputFullRow, path: in.txt, lineSeparator: '||', skipEmptyLines: true, limit: 2")
                    .succeeds()))
        .containsExactly("a\nb", "c");

    workspace.write("in.txt", "a\n" + "x".repeat(3 << 20));
    read("type: FileInputFullRow, path: in.txt, maxRecordMegabytes: 1")
        .exits(1)
        .says("in.txt:2:", "longer than 1 MB");
  }

  @Test
  void propertiesKeepTheirOrderAndJavaReadsThemBack() throws IOException {
    workspace.write(
        "in.properties",
        "# note \\\nz = é\\u20ac\na\\ b: one \\\n   # two\n\nz=\npath=c:\\users\nlast=\\");

    Result result =
        workspace.run(
            job(
                "in: {type: FileInputProperties, path: in.properties}",
                "out: {type: FileOutputProperties, from: in, path: out.properties}",
                "log: {type: LogRow, format: json, from: in}"));

    assertThat(rows(result.exits(3))).containsExactly("z|é€", "a b|one # two", "z|", "last|");
    assertThat(rejects(result).get(0)).startsWith("7: \\u is not followed");
    Properties written = new Properties();
    written.load(new StringReader(workspace.read("out.properties")));
    assertThat(written).isEqualTo(Map.of("z", "", "a b", "one # two", "last", ""));
    assertThat(workspace.read("out.properties")).startsWith("z=\\u00E9\\u20AC\n");
  }

  @Test
  void extractsSplitAColumnAndKeepTheOthers() {
    String schema = "id: int, text: string";
    String fields = ", column: text, fields: {a: string, b: int}";

    Result delimited =
        transform(
            schema,
            "[1, '\"x;\"\"\" ; 5'], [2, ';'], [3, null], [4, 'x'], [5, '\"x']",
            "type: ExtractDelimitedFields, separator: ;, quote: '\"', trim: true" + fields);
    assertThat(rows(delimited.exits(3))).containsExactly("1|x;\"|5", "2|null|null", "3|null|null");
    assertThat(refusals(delimited))
        .containsExactly(
            "the text has 1 field, not 2", "a quote is never closed, or text follows it");
    assertThat(
            rows(
                transform(
                        schema,
                        "[1, 'é 12']",
                        "type: ExtractPositionalFields, widths: '2,*', keepColumn: true" + fields)
                    .succeeds()))
        .containsExactly("1|é 12|é|12");
    assertThat(
            rows(
                transform(
                        schema,
                        "[1, 'a=1'], [2, '?']",
                        "type: ExtractRegexFields, regex: '(\\w)=(\\d)', keepUnmatched: true"
                            + fields)
                    .succeeds()))
        .containsExactly("1|a|1", "2|null|null");
  }
}
