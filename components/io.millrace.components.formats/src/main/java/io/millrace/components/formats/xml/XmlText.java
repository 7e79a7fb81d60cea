package io.millrace.components.formats.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.data.ValueException;
import io.millrace.components.formats.tree.Markup;
import io.millrace.support.delimited.value.TextBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.stream.Collectors;

/** Makes text safe for XML. */
public final class XmlText {
  private XmlText() {}

  /** Whether UTF-8 can stand in XML as it is. */
  public static boolean isPlain(byte[] data, int start, int end, boolean asciiOnly) {
    for (int at = start; at < end; at++) {
      byte next = data[at];
      // The two noncharacters that XML forbids start with EF BF.
      if (next < ' '
          ? next >= 0 || asciiOnly || (next == (byte) 0xEF && data[at + 1] == (byte) 0xBF)
          : next == '&' || next == '<' || next == '>' || next == '"') {
        return false;
      }
    }
    return true;
  }

  public static boolean isForbidden(int character) {
    return character < ' '
        ? character != '\t' && character != '\n' && character != '\r'
        : character == 0xFFFE || character == 0xFFFF;
  }

  /** Escapes what a buffer holds from a position on. */
  static void escape(TextBuffer out, int start, boolean inAttribute, Charset encoding) {
    boolean unicode = encoding.name().startsWith("UTF");
    if (isPlain(out.array(), start, out.size(), !unicode)) {
      return;
    }
    String text = new String(out.array(), start, out.size() - start, UTF_8);
    for (int at = 0; at < text.length(); at++) {
      if (isForbidden(text.charAt(at))) {
        throw new ValueException(
            ValueException.DOES_NOT_FIT,
            String.format("XML cannot hold the character U+%04X", (int) text.charAt(at)));
      }
    }
    out.setSize(start);
    String escaped = Markup.escape(text, inAttribute);
    out.append(unicode ? escaped : withReferences(escaped, encoding.newEncoder()));
  }

  /** Escapes the quotes in what a buffer holds from a position on. */
  static void escapeQuotes(TextBuffer out, int start) {
    String text = new String(out.array(), start, out.size() - start, UTF_8);
    out.setSize(start);
    out.append(text.replace("\"", "&quot;").replace("'", "&apos;"));
  }

  private static String withReferences(String text, CharsetEncoder encoder) {
    return text.codePoints()
        .mapToObj(Character::toString)
        .map(each -> encoder.canEncode(each) ? each : "&#" + each.codePointAt(0) + ";")
        .collect(Collectors.joining());
  }
}
