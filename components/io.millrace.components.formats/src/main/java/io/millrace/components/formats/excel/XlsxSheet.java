package io.millrace.components.formats.excel;

import io.millrace.api.JobException;
import io.millrace.components.formats.excel.SheetRow.Cell;
import io.millrace.components.formats.rows.Help;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet's XML. */
final class XlsxSheet implements Workbook.Sheet {
  /**
   * How a character that XML cannot hold is spelt, and so an underscore that would look like one.
   */
  private static final Pattern ESCAPE = Pattern.compile("_x([0-9A-Fa-f]{4})_");

  private static final int LONGEST_TEXT = 1 << 20;

  private final InputStream in;
  private final XMLStreamReader xml;
  private final SharedTexts texts;
  private final List<CellFormat> formats;
  private final String file;
  private long number;
  private int width = 8;

  XlsxSheet(
      InputStream in,
      XMLStreamReader xml,
      SharedTexts texts,
      List<CellFormat> formats,
      String file) {
    this.in = in;
    this.xml = xml;
    this.texts = texts;
    this.formats = formats;
    this.file = file;
  }

  static JobException failure(String file, Exception cause) {
    return String.valueOf(cause.getMessage()).startsWith("Text size limit")
        ? new JobException(
            file + " has a cell of more than " + LONGEST_TEXT + " characters; Excel allows 32,767",
            cause)
        : Workbook.damaged(file, cause);
  }

  @Override
  public @Nullable SheetRow next() {
    try {
      while (xml.hasNext()) {
        if (xml.next() == XMLStreamConstants.START_ELEMENT && xml.getLocalName().equals("row")) {
          return row();
        }
      }
      return null;
    } catch (XMLStreamException | RuntimeException e) {
      throw failure(file, e);
    }
  }

  private SheetRow row() throws XMLStreamException {
    String stated = xml.getAttributeValue(null, "r");
    number = stated == null ? number + 1 : Long.parseLong(stated);
    SheetRow row = new SheetRow(number, width);
    for (int column = 0; xml.nextTag() == XMLStreamConstants.START_ELEMENT; ) {
      if (xml.getLocalName().equals("c")) {
        column = cell(row, column) + 1;
      } else {
        skip(xml);
      }
      if (row.bytes() > Help.MAX_RECORD_MEGABYTES << 20) {
        throw new JobException(
            file + ": row " + number + " is larger than " + Help.MAX_RECORD_MEGABYTES + " MB");
      }
    }
    width = row.width();
    return row;
  }

  /** Reads a cell, and returns its column. */
  private int cell(SheetRow row, int nextColumn) throws XMLStreamException {
    int column = nextColumn;
    String type = "n";
    CellFormat format = CellFormat.GENERAL;
    for (int index = xml.getAttributeCount() - 1; index >= 0; index--) {
      switch (xml.getAttributeLocalName(index)) {
        case "r" -> column = CellRange.column(xml.getAttributeValue(index));
        case "t" -> type = xml.getAttributeValue(index);
        case "s" -> {
          int style = Integer.parseInt(xml.getAttributeValue(index));
          format = style < formats.size() ? formats.get(style) : format;
        }
        default -> {}
      }
    }
    String value = null;
    boolean formula = false;
    while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
      switch (xml.getLocalName()) {
        case "v" ->
            value =
                type.equals("inlineStr") || type.equals("str")
                    ? unescape(xml.getElementText())
                    : xml.getElementText();
        case "is" -> value = richText(xml);
        default -> {
          formula |= xml.getLocalName().equals("f");
          skip(xml);
        }
      }
    }
    if (value != null && (!value.isEmpty() || type.equals("inlineStr") || type.equals("str"))) {
      row.set(column, cell(type, value, format));
    } else if (formula) {
      row.set(column, new Cell(SheetRow.Type.UNCALCULATED, "", format));
    }
    return column;
  }

  private Cell cell(String type, String value, CellFormat format) {
    return switch (type) {
      case "n" -> new Cell(SheetRow.Type.NUMBER, value, format);
      case "s" -> new Cell(SheetRow.Type.TEXT, texts.get(Integer.parseInt(value.strip())), format);
      case "b" ->
          new Cell(
              SheetRow.Type.BOOLEAN,
              String.valueOf(value.equals("1") || value.equals("true")),
              format);
      case "d" -> new Cell(SheetRow.Type.ISO, value, format);
      case "e" -> new Cell(SheetRow.Type.ERROR, value, format);
      default -> new Cell(SheetRow.Type.TEXT, value, format);
    };
  }

  /** Joins the runs of a text, without the readings that stand above Japanese. */
  static String richText(XMLStreamReader xml) throws XMLStreamException {
    String text = "";
    while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
      String name = xml.getLocalName();
      if (name.equals("t") || name.equals("r")) {
        text = text.concat(name.equals("t") ? unescape(xml.getElementText()) : richText(xml));
      } else {
        skip(xml);
      }
      if (text.length() > LONGEST_TEXT) {
        throw new XMLStreamException("Text size limit");
      }
    }
    return text;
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

  @Override
  public void close() throws IOException {
    in.close();
  }
}
