package io.millrace.components.formats.excel;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLStreamReader2;

/** Text as an xlsx workbook spells it, in a cell or among the shared texts. */
final class XlsxText {
  static final int LONGEST = 1 << 20;

  /**
   * How a character that XML cannot hold is spelt, and so an underscore that would look like one.
   */
  private static final Pattern ESCAPE = Pattern.compile("_x([0-9A-Fa-f]{4})_");

  private XlsxText() {}

  /**
   * Reads an element to its end.
   *
   * @param rich whether it holds runs, which are unescaped and joined without the readings that
   *     stand above Japanese
   */
  static String read(XMLStreamReader xml, boolean rich) throws XMLStreamException {
    String runs = "";
    String run = "";
    boolean inText = !rich;
    for (int depth = 1; depth > 0; ) {
      int event = xml.next();
      if (event == XMLStreamConstants.START_ELEMENT) {
        if (inText) {
          throw new XMLStreamException("an element stands in a text");
        }
        inText = xml.getLocalName().equals("t");
        if (inText || xml.getLocalName().equals("r")) {
          depth++;
        } else {
          skip(xml);
        }
      } else if (event == XMLStreamConstants.END_ELEMENT) {
        runs = join(runs, rich ? unescape(run) : run);
        run = "";
        inText = false;
        depth--;
      } else if (!inText) {
        refuseStray(xml);
      } else if (isText(event)) {
        run = join(run, xml.getText());
      }
    }
    return runs;
  }

  private static String join(String first, String second) throws XMLStreamException {
    if (first.length() + second.length() > LONGEST) {
      throw new XMLStreamException("Text size limit");
    }
    return first.isEmpty() ? second : first.concat(second);
  }

  private static boolean isText(int event) {
    return event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA;
  }

  /** Between elements only white space, comments and the like may stand. */
  static void refuseStray(XMLStreamReader xml) throws XMLStreamException {
    if (isText(xml.getEventType()) && !xml.isWhiteSpace()) {
      throw new XMLStreamException("text stands between elements");
    }
  }

  static String unescape(String text) {
    return text.indexOf('_') < 0
        ? text
        : ESCAPE
            .matcher(text)
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        String.valueOf((char) Integer.parseInt(found.group(1), 16))));
  }

  static void skip(XMLStreamReader xml) throws XMLStreamException {
    ((XMLStreamReader2) xml).skipElement();
  }
}
