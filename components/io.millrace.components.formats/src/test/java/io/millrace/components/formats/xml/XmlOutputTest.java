package io.millrace.components.formats.xml;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.components.formats.FormatTest;
import io.millrace.support.text.Json;
import io.millrace.testkit.Result;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;

class XmlOutputTest extends FormatTest {
  private static final String SCHEMA = "id: int, who: string, sku: string, price: 'decimal(4,1)'";
  private static final String ROWS = "[1, 'A\"<', €, 1.5], [1, 'A\"<', '', null], [2, null, c, 3]";

  @Test
  void columnsAroundTheRowGroupIt() {
    write(
            SCHEMA,
            ROWS,
            "type: FileOutputXml, path: out.xml, loop: /orders/order/item, encoding: US-ASCII, namespaces: {xmlns: 'urn:o'},"
                + " paths: {id: ../@id, who: ../who/@name, price: cost/net}")
        .succeeds();

    assertThat(workspace.read("out.xml"))
        .isEqualTo(
            """
            <?xml version="1.0" encoding="US-ASCII"?>
            <orders xmlns="urn:o">
              <order id="1">
                <who name="A&quot;&lt;"></who>
                <item>
                  <sku>&#8364;</sku>
                  <cost>
                    <net>1.5</net>
                  </cost>
                </item>
                <item>
                  <sku></sku>
                </item>
              </order>
              <order id="2">
                <item>
                  <sku>c</sku>
                  <cost>
                    <net>3.0</net>
                  </cost>
                </item>
              </order>
            </orders>
            """);
  }

  @Test
  void theJdkReadsBackTextThatLooksLikeMarkup() throws Exception {
    String text = "]]></row> &amp; \r\n\t'\" 😀";
    String cell = Json.format(text);
    write(
            "a: string, b: string",
            "[" + cell + ", " + cell + "]",
            "type: FileOutputXml, path: out.xml, encoding: UTF-16, paths: {a: '@a'}")
        .succeeds();

    var document =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(workspace.path("out.xml").toFile());
    assertThat(XPathFactory.newDefaultInstance().newXPath().evaluate("concat(//@a, //b)", document))
        .isEqualTo(text + text);
  }

  @Test
  void aFieldHoldsARunOfRows() {
    Result result =
        transform(
            SCHEMA,
            ROWS,
            "type: WriteXmlField, target: xml, loop: /order/item, columns: [id, sku], paths: {id: ../@id, sku: .}, groupBy: [id]");

    assertThat(rows(result.succeeds()))
        .containsExactly(
            "1|<order id=\"1\"><item>€</item><item></item></order>",
            "2|<order id=\"2\"><item>c</item></order>");
  }

  @Test
  void markupMustBeWellFormed() {
    Result result =
        transform(
            "part: string",
            "['<a>1</a>'], ['</row><b/>']",
            "type: WriteXmlField, target: xml, markup: [part]");

    assertThat(rows(result.exits(3))).containsExactly("<row><a>1</a></row>");
    assertThat(refusals(result).get(0)).startsWith("column part: not well-formed XML");
  }

  @Test
  void namesAndPathsAreChecked() {
    write(
            SCHEMA,
            ROWS,
            "type: FileOutputXml, path: out.xml, paths: {id: 'a b', who: p:x, sku: n, price: n/m}")
        .exits(2)
        .says(
            "'a b' cannot be a name",
            "the prefix p is not in namespaces",
            "<n> has another column's text");
  }

  @Test
  void extractingLoopsWithinEachValue() {
    Result result =
        transform(
            "id: int, xml: string",
            "[1, '<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?><o n=\"é\"><i>1</i><i>2</i></o>'], [2, '<o>']",
            "type: ExtractXmlFields, column: xml, loop: /o/i, fields: {v: {type: int, source: .}, n: {type: string, source: ../@n}}");

    assertThat(rows(result.exits(3))).containsExactly("1|1|é", "1|2|é");
    assertThat(result.rejected("out")).isEqualTo(1);
  }
}
