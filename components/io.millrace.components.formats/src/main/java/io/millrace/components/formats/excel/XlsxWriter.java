package io.millrace.components.formats.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.ctc.wstx.stax.WstxOutputFactory;
import io.millrace.api.JobException;
import io.millrace.components.formats.tree.Markup;
import io.millrace.components.formats.xml.XmlText;
import io.millrace.support.delimited.value.TextBuffer;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.codehaus.stax2.XMLStreamWriter2;
import org.jspecify.annotations.Nullable;

/** Streams an xlsx workbook. A sheet is its old or blank XML, copied with the new rows put in. */
final class XlsxWriter implements BookWriter {
  /** Past this, deflate takes far longer for a few per cent. */
  private static final int COMPRESSION = 2;

  /** Its last underscore may come from the escape of the next character. */
  private static final Pattern LIKE_ESCAPE = Pattern.compile("_x[0-9A-Fa-f]{4}");

  private static final byte[] ROW = bytes("<row r=\"");
  private static final byte[] ROW_END = bytes("</row>");
  private static final byte[] NUMBER = bytes("><v>");
  private static final byte[] BOOLEAN = bytes(" t=\"b\"><v>");
  private static final byte[] VALUE_END = bytes("</v></c>");
  private static final byte[] TEXT = bytes(" t=\"inlineStr\"><is><t>");
  private static final byte[] SPACED_TEXT =
      bytes(" t=\"inlineStr\"><is><t xml:space=\"preserve\">");
  private static final byte[] TEXT_END = bytes("</t></is></c>");

  private final @Nullable XlsxWorkbook old;
  private final OutputStream out;
  private final ZipOutputStream zip;
  private final XlsxParts parts;
  private final TextBuffer buffer = new TextBuffer(1 << 17);
  private final List<byte[]> cellStarts = new ArrayList<>();
  private final Map<Integer, byte[]> styleTexts = new HashMap<>();
  private final Set<String> written = new HashSet<>();
  private @Nullable Copy copy;
  private String sheet = "";
  private byte[] rowStart = ROW;
  private int lastRow;

  /** A sheet's XML, copied up to the end of its rows. */
  private record Copy(XMLStreamReader2 from, XMLStreamWriter2 to) {}

  XlsxWriter(@Nullable XlsxWorkbook old, OutputStream stored) throws IOException {
    this.old = old;
    parts = new XlsxParts(old);
    out = new BufferedOutputStream(stored, 1 << 16);
    zip =
        new ZipOutputStream(out) {
          {
            buf = new byte[1 << 16];
          }
        };
    zip.setLevel(COMPRESSION);
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  @Override
  public Serials serials() {
    return old == null ? Serials.FROM_1900 : old.serials();
  }

  @Override
  public int mostRows() {
    return 1 << 20;
  }

  @Override
  public int mostColumns() {
    return SheetRow.MOST_COLUMNS;
  }

  @Override
  public int style(@Nullable String format) {
    return parts.style(format);
  }

  @Override
  public int startSheet(String name, boolean keepRows, int[] widths) throws IOException {
    if (keepRows && name.equalsIgnoreCase(sheet)) {
      return lastRow;
    }
    if (!written.add(name.toLowerCase(Locale.ROOT))) {
      throw new JobException(
          "two outputs write the sheet "
              + name
              + "; put them next to each other, and set append to rows on the second");
    }
    List<Workbook.Tab> tabs = old == null ? List.of() : old.tabs();
    int index =
        IntStream.range(0, tabs.size())
            .filter(each -> tabs.get(each).name().equalsIgnoreCase(name))
            .findFirst()
            .orElse(-1);
    String part = index < 0 ? parts.addSheet(name) : requireNonNull(old).sheetPart(index);
    boolean kept = keepRows && index >= 0;
    try {
      endSheet();
      sheet = name;
      lastRow = kept ? lastFilledRow(requireNonNull(old), index) : 0;
      parts.drop(part);
      if (!kept) {
        parts.drop(Archive.relationshipsOf(part));
      }
      zip.putNextEntry(new ZipEntry(part));
      copyHead(
          kept
              ? requireNonNull(old).archive().open(part)
              : new ByteArrayInputStream(blank(widths)));
    } catch (XMLStreamException e) {
      throw failure(e);
    }
    return lastRow;
  }

  private JobException failure(XMLStreamException cause) {
    return Workbook.damaged(requireNonNull(old).archive().name(), cause);
  }

  private static int lastFilledRow(Workbook workbook, int index) throws IOException {
    long last = 0;
    try (Workbook.Sheet rows = workbook.open(index)) {
      for (SheetRow row = rows.next(); row != null; row = rows.next()) {
        last = row.width() > 0 ? row.number : last;
      }
    }
    return Math.toIntExact(last);
  }

  private static byte[] blank(int[] widths) {
    String columns =
        IntStream.range(0, widths.length)
            .filter(index -> widths[index] > 0)
            .mapToObj(
                index ->
                    "<col min=\"%1$s\" max=\"%1$s\" width=\"%2$s\" customWidth=\"1\"/>"
                        .formatted(index + 1, widths[index]))
            .collect(Collectors.joining("", "<cols>", "</cols>"));
    return bytes(
        "<worksheet xmlns=\"" + XlsxParts.MAIN + "\">" + columns + "<sheetData/></worksheet>");
  }

  private void copyHead(InputStream in) throws XMLStreamException {
    XMLStreamReader2 from = (XMLStreamReader2) Archive.FACTORY.createXMLStreamReader(in);
    XMLStreamWriter2 to =
        (XMLStreamWriter2) new WstxOutputFactory().createXMLStreamWriter(zip, "UTF-8");
    to.writeStartDocument("1.0", "UTF-8", true);
    long number = 0;
    while (from.next() != XMLStreamConstants.END_ELEMENT
        || !from.getLocalName().equals("sheetData")) {
      String name = from.isStartElement() ? from.getLocalName() : "";
      if (name.equals("row")) {
        String stated = from.getAttributeValue(null, "r");
        number = stated == null ? number + 1 : Long.parseLong(stated);
      }
      if (name.equals("dimension") || (name.equals("row") && number > lastRow)) {
        from.skipElement();
      } else {
        to.copyEventFromReader(from, false);
      }
    }
    boolean prefixed = from.getPrefix() != null && !from.getPrefix().isEmpty();
    rowStart = prefixed ? bytes("<row xmlns=\"" + XlsxParts.MAIN + "\" r=\"") : ROW;
    to.writeRaw("");
    to.flush();
    copy = new Copy(from, to);
  }

  private void endSheet() throws IOException, XMLStreamException {
    if (copy != null) {
      flush();
      for (; copy.from.hasNext(); copy.from.next()) {
        copy.to.copyEventFromReader(copy.from, false);
      }
      copy.to.flush();
      copy.from.closeCompletely();
    }
  }

  private void flush() throws IOException {
    buffer.writeTo(zip);
    buffer.setSize(0);
  }

  @Override
  public void write(Cells cells, int row, int number, Styles styles) throws IOException {
    lastRow = number;
    byte[] reference = bytes(number + "\"");
    buffer.append(rowStart);
    buffer.append(reference);
    buffer.append((byte) '>');
    while (cellStarts.size() < styles.firstColumn() + cells.width) {
      cellStarts.add(bytes("<c r=\"" + CellRange.letters(cellStarts.size())));
    }
    for (int column = 0, cell = row * cells.width; column < cells.width; column++, cell++) {
      Cells.Type type = cells.type(cell);
      if (type != Cells.Type.EMPTY) {
        buffer.append(cellStarts.get(styles.firstColumn() + column));
        buffer.append(reference);
        writeCell(
            cells, cell, type == Cells.Type.NUMBER ? styles.numbers()[column] : styles.texts());
      }
    }
    buffer.append(ROW_END);
    if (buffer.size() > 1 << 16) {
      flush();
    }
  }

  private void writeCell(Cells cells, int cell, int style) {
    if (style != 0) {
      buffer.append(styleTexts.computeIfAbsent(style, number -> bytes(" s=\"" + number + "\"")));
    }
    byte[] data = cells.text.array();
    int start = cells.start(cell);
    int end = cells.end(cell);
    if (cells.type(cell) != Cells.Type.TEXT) {
      buffer.append(cells.type(cell) == Cells.Type.NUMBER ? NUMBER : BOOLEAN);
      buffer.append(data, start, end - start);
      buffer.append(VALUE_END);
      return;
    }
    if (end > start
        && data[start] != ' '
        && data[end - 1] != ' '
        && XmlText.isPlain(data, start, end, false)
        && !hasEscape(data, start, end)) {
      buffer.append(TEXT);
      buffer.append(data, start, end - start);
    } else {
      buffer.append(SPACED_TEXT);
      buffer.append(escape(cells.string(cell)));
    }
    buffer.append(TEXT_END);
  }

  private static boolean hasEscape(byte[] data, int start, int end) {
    for (int at = start; at < end - 1; at++) {
      if (data[at] == '_' && data[at + 1] == 'x') {
        return true;
      }
    }
    return false;
  }

  private static String escape(String text) {
    StringBuilder spelt = new StringBuilder();
    Matcher escapes = LIKE_ESCAPE.matcher(text);
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      if (XmlText.isForbidden(next)
          || (next == '_' && escapes.region(at, text.length()).lookingAt())) {
        spelt.append(String.format("_x%04X_", (int) next));
      } else {
        spelt.append(next);
      }
    }
    return Markup.escape(spelt.toString(), false);
  }

  @Override
  public void finish() throws IOException {
    try {
      endSheet();
    } catch (XMLStreamException e) {
      throw failure(e);
    }
    parts.write(zip);
    zip.finish();
    out.flush();
  }

  @Override
  public void close() throws IOException {
    if (old != null) {
      old.close();
    }
  }
}
