package io.millrace.components.formats.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.components.formats.fields.KeptRecords;
import io.millrace.components.formats.fields.TextTable;
import io.millrace.components.formats.tree.Language;
import io.millrace.components.formats.tree.ManyMatches;
import io.millrace.components.formats.tree.Selection;
import io.millrace.components.formats.tree.TreeSplitter;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class XPathPropertyTest {
  private static final String[] FILTERS = {
    "", "", "", "", "[1]", "[2]", "[last()]", "[@k='1']", "[b]", "[not(a) or @k>0]", "[@k][1]"
  };

  private final XPath jdk = XPathFactory.newDefaultInstance().newXPath();

  @Property(tries = 1500, seed = "3")
  void streamingFindsWhatTheJdkFindsInTheWholeDocument(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    String xml = element(random, "a", 4, new AtomicInteger());
    String loop = (random.nextBoolean() ? "/a" : "") + steps(random, 1 + random.nextInt(2));
    String column =
        "count("
            + List.of(".", "..", "../..", "/a").get(random.nextInt(4))
            + steps(random, 1 + random.nextInt(2))
            + ")";
    Schema schema =
        Schema.of(
            Column.of("id", DataType.STRING), Column.of("v", DataType.STRING).withSource(column));
    Selection selection =
        new Selection(
            new Language(Map.of()),
            schema,
            new Selection.Options(loop, ManyMatches.REJECT, false, 1));
    byte[] data = xml.getBytes(UTF_8);
    TextTable table = new TextTable(2, data, new KeptRecords(""));

    new TreeSplitter(selection, XmlNodes.ofTexts(1)).split(data, 0, data.length, 1, table);

    var document =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(xml)));
    NodeList records = (NodeList) jdk.evaluate(loop, document, XPathConstants.NODESET);
    List<String> expected = new ArrayList<>();
    for (int index = 0; index < records.getLength(); index++) {
      expected.add(jdk.evaluate("concat(@id, ' ', " + column + ")", records.item(index)));
    }
    assertThat(
            IntStream.range(0, table.rows())
                .mapToObj(row -> table.fields().text(row, 0) + " " + table.fields().text(row, 1))
                .toList())
        .as("%s and %s in %s", loop, column, xml)
        .isEqualTo(expected);
  }

  private static String steps(Random random, int count) {
    StringBuilder path = new StringBuilder();
    for (int step = 0; step < count; step++) {
      path.append(random.nextInt(3) == 0 ? "//" : "/")
          .append("ab*".charAt(random.nextInt(3)))
          .append(FILTERS[random.nextInt(FILTERS.length)]);
    }
    return path.toString();
  }

  private static String element(Random random, String name, int depth, AtomicInteger ids) {
    StringBuilder xml = new StringBuilder("<" + name + " id='" + ids.incrementAndGet() + "'");
    xml.append(random.nextBoolean() ? " k='" + random.nextInt(2) + "'>" : ">");
    for (int count = depth == 0 ? 0 : random.nextInt(4); count > 0; count--) {
      xml.append(element(random, random.nextBoolean() ? "a" : "b", depth - 1, ids));
    }
    return xml + "</" + name + ">";
  }
}
