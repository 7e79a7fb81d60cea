package io.millrace.components.formats.xml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.components.formats.FormatTest;
import io.millrace.testkit.Result;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class XmlInputTest extends FormatTest {
  @Test
  void smallFilesThatThreadsShareKeepTheirOrderNotesAndFirstFault() {
    List<String> ids = IntStream.range(100, 160).mapToObj(String::valueOf).toList();
    ids.forEach(id -> workspace.write("in/" + id + ".xml", "<a><b><id>" + id + "</id></b></a>"));
    String source = "type: FileInputXml, path: in/*.xml, schema: {id: int, typo: int}";

    Result whole = read(source, "--threads", "4").succeeds().says("typo is null throughout");
    assertThat(rows(whole)).isEqualTo(ids.stream().map(id -> id + "|null").toList());

    workspace.write("in/130.xml", "<a>");
    workspace.write("in/131.xml", "<a>");
    read(source, "--threads", "4").exits(1).says("130.xml");
  }

  private static final String ORDERS =
      """
      <?xml version="1.0"?>
      <o:orders xmlns:o="urn:o" xmlns="urn:d" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" day="2026-01-31">
        <order id="1">
          <item><sku>a &amp; <![CDATA[<b>]]><!-- c --></sku><price unit="kg"> 1,5 </price></item>
          <item><sku/><price xsi:nil="true"/></item>
          <who>Ann</who>
        </order>
        <order id="2">
          <item><price>two</price></item>
          <item><price>3</price></item>
        </order>
      </o:orders>
      """;

  private Result readXml(String text, String keys) {
    workspace.write("in.xml", text);
    return read("type: FileInputXml, path: in.xml, " + keys);
  }

  @Test
  void relativePathsReachAttributesAndTheElementsAround() {
    Result result =
        readXml(
            ORDERS,
            """
            loop: /n:orders/order/item, namespaces: {n: 'urn:o'}, schema: {sku: string, price: 'decimal(4,1)',
                unit: {type: string, source: price/@unit}, id: {type: int, source: ../@id},
                who: {type: string, source: ../who}, day: {type: date, source: /o:orders/@day}}""");

    assertThat(rows(result.exits(3)))
        .containsExactly(
            "a & <b>|1.5|kg|1|Ann|2026-01-31",
            "|null|null|1|Ann|2026-01-31",
            "null|3.0|null|2|null|2026-01-31");
    assertThat(rejects(result)).containsExactly("9: column price: 'two' is not a valid decimal");
    assertThat(result.rejects("in").get(0))
        .containsEntry("errorRecord", "<item xmlns=\"urn:d\"><price>two</price></item>");
  }

  @Test
  void anUndeclaredEncodingIsTheSettings() {
    workspace.write("in.xml", "<r>\n<n>Müller</n></r>".getBytes(ISO_8859_1));
    String source = "type: FileInputXml, path: in.xml, loop: /r, schema: {n: string}";

    assertThat(rows(read(source + ", encoding: windows-1252").succeeds()))
        .containsExactly("Müller");
    read(source).exits(1).says("in.xml:2: the text is not valid UTF-8; set encoding");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ISO-8859-15", "UTF-16"})
  void aDeclaredEncodingNeedsNoSetting(String encoding) {
    workspace.write(
        "in.xml",
        ("<?xml version='1.0' encoding='" + encoding + "'?><r><n>€ü</n></r>")
            .getBytes(Charset.forName(encoding)));

    assertThat(
            rows(
                read("type: FileInputXml, path: in.xml, loop: /r, schema: {n: string}").succeeds()))
        .containsExactly("€ü");
  }

  @Test
  void noOtherFileIsRead() {
    String keys = "loop: /r, schema: {n: string}";
    String other = workspace.write("other.txt", "private").toUri().toString();
    String dtd = workspace.write("other.dtd", "<!ENTITY e 'private'>").toUri().toString();

    Result external =
        readXml("<!DOCTYPE r [<!ENTITY e SYSTEM '" + other + "'>]><r><n>&e;</n></r>", keys);
    assertThat(external.exits(1).says("external entity").out()).isEmpty();
    assertThat(readXml("<!DOCTYPE r SYSTEM '" + dtd + "'><r><n>&e;</n></r>", keys).exits(1).out())
        .isEmpty();
    assertThat(
            readXml("<!DOCTYPE r [<!ENTITY % p SYSTEM '" + dtd + "'>%p;]><r><n>&e;</n></r>", keys)
                .exits(1)
                .out())
        .isEmpty();
    assertThat(
            rows(
                readXml("<!DOCTYPE r SYSTEM 'none.dtd' [<!ENTITY e 'own'>]><r><n>&e;</n></r>", keys)
                    .succeeds()))
        .containsExactly("own");
  }

  @Test
  void sizeNestingAndEntitiesHaveLimits() {
    String keys = "maxRecordMegabytes: 1, schema: {n: string}";
    StringBuilder entities = new StringBuilder("<!ENTITY e0 ''>");
    for (int level = 1; level < 10; level++) {
      entities.append("<!ENTITY e" + level + " '" + ("&e" + (level - 1) + ";").repeat(10) + "'>");
    }

    readXml("<" + "r".repeat(2 << 20) + "/>", keys).exits(1).says("larger than 1 MB");
    readXml("<a>".repeat(5000), keys).exits(1).says("nested 400 levels at most");
    readXml("<r><n>" + "x".repeat(2 << 20) + "</n></r>", keys).exits(1).says("larger than 1 MB");
    readXml("<!DOCTYPE r [" + entities + "]><r><n>&e9;</n></r>", keys)
        .exits(1)
        .says("past a limit");
  }

  @Test
  void valuesFromTheTopOfALargeFileDoNotHoldItsRecords() {
    String text =
        "<r><head><day>2026-01-31</day></head>" + "<row><n>1</n></row>".repeat(30_000) + "</r>";

    Result result =
        readXml(
            text,
            "maxRecordMegabytes: 1, loop: /r/row, schema: {a: {type: date, source: ../head/day}, b: {type: date, source: /r/head/day}}");

    assertThat(rows(result.succeeds())).hasSize(30_000).containsOnly("2026-01-31|2026-01-31");
  }

  @Test
  void mistakesAreNamedWithTheirPlace() {
    readXml("<r>\n<n>R&D </n></r>", "schema: {n: string}")
        .exits(1)
        .says("in.xml:2:", "not well-formed XML");
    readXml(ORDERS, "loop: /order/item, schema: {n: string}").exits(1).says("has no 'order' there");
    readXml(ORDERS, "schema: {n: {type: string, source: 'concat(a, b)'}}")
        .exits(2)
        .says("other functions are not supported");
  }

  @Test
  void theLoopAndColumnsAreGuessed() {
    workspace.write(
        "in.xml",
        "<r><head><v>1</v></head><p id='1'><zip>007</zip><at><day>2026-01-31</day></at></p><p id='2'/></r>");

    assertThat(workspace.millrace("schema", "in.xml").succeeds().out())
        .contains(
            "/r/p",
            "id: {type: long, source: ",
            "zip: string",
            "at_day: {type: date, source: at/day}");
  }
}
