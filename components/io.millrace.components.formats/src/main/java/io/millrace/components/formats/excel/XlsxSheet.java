package io.millrace.components.formats.excel;

import io.millrace.api.JobException;
import io.millrace.components.formats.excel.SheetRow.Cell;
import io.millrace.components.formats.rows.Help;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet's XML. */
final class XlsxSheet implements Workbook.Sheet {
  private final InputStream in;
  private final XMLStreamReader xml;
  private final SharedTexts texts;
  private final List<CellFormat> formats;
  private final String file;
  private long number;
  private int width = 8;

  // The cell that is being read.
  private int column;
  private String type = "";
  private CellFormat format = CellFormat.GENERAL;
  private @Nullable String value;
  private boolean formula;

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
            file
                + " has a cell of more than "
                + XlsxText.LONGEST
                + " characters; Excel allows 32,767",
            cause)
        : Workbook.damaged(file, cause);
  }

  /**
   * One loop takes all events. With a call of the parser for each kind of element, the JIT compiler
   * spends longer on copies of it than a large sheet takes to read.
   */
  @Override
  public @Nullable SheetRow next() {
    try {
      SheetRow row = null;
      boolean inCell = false;
      while (xml.hasNext()) {
        int event = xml.next();
        if (row == null) {
          row = event == XMLStreamConstants.START_ELEMENT ? startRow() : null;
        } else if (event == XMLStreamConstants.START_ELEMENT && inCell) {
          readPartOfCell();
        } else if (event == XMLStreamConstants.START_ELEMENT) {
          inCell = startCell();
        } else if (event != XMLStreamConstants.END_ELEMENT) {
          XlsxText.refuseStray(xml);
        } else if (inCell) {
          endCell(row);
          inCell = false;
        } else {
          width = row.width();
          return row;
        }
      }
      return null;
    } catch (XMLStreamException | RuntimeException e) {
      throw failure(file, e);
    }
  }

  private @Nullable SheetRow startRow() {
    if (!xml.getLocalName().equals("row")) {
      return null;
    }
    String stated = xml.getAttributeValue(null, "r");
    number = stated == null ? number + 1 : Long.parseLong(stated);
    column = -1;
    return new SheetRow(number, width);
  }

  /** Returns false for an element that is no cell, which is passed over. */
  private boolean startCell() throws XMLStreamException {
    if (!xml.getLocalName().equals("c")) {
      XlsxText.skip(xml);
      return false;
    }
    column++;
    type = "n";
    format = CellFormat.GENERAL;
    value = null;
    formula = false;
    for (int index = xml.getAttributeCount() - 1; index >= 0; index--) {
      String attribute = xml.getAttributeValue(index);
      switch (xml.getAttributeLocalName(index)) {
        case "r" -> column = CellRange.column(attribute);
        case "t" -> type = attribute;
        case "s" -> {
          int style = Integer.parseInt(attribute);
          format = style < formats.size() ? formats.get(style) : format;
        }
        default -> {}
      }
    }
    return true;
  }

  private void readPartOfCell() throws XMLStreamException {
    String name = xml.getLocalName();
    boolean rich = name.equals("is");
    if (rich || name.equals("v")) {
      String text = XlsxText.read(xml, rich);
      value = !rich && holdsText() ? XlsxText.unescape(text) : text;
    } else {
      formula |= name.equals("f");
      XlsxText.skip(xml);
    }
  }

  private boolean holdsText() {
    return type.equals("inlineStr") || type.equals("str");
  }

  private void endCell(SheetRow row) {
    if (value != null && (!value.isEmpty() || holdsText())) {
      row.set(column, cell(value));
    } else if (formula) {
      row.set(column, new Cell(SheetRow.Type.UNCALCULATED, "", format));
    }
    if (row.bytes() > Help.MAX_RECORD_MEGABYTES << 20) {
      throw new JobException(
          file + ": row " + number + " is larger than " + Help.MAX_RECORD_MEGABYTES + " MB");
    }
  }

  private Cell cell(String text) {
    return switch (type) {
      case "n" -> new Cell(SheetRow.Type.NUMBER, text, format);
      case "s" -> new Cell(SheetRow.Type.TEXT, texts.get(Integer.parseInt(text.strip())), format);
      case "b" ->
          new Cell(
              SheetRow.Type.BOOLEAN,
              String.valueOf(text.equals("1") || text.equals("true")),
              format);
      case "d" -> new Cell(SheetRow.Type.ISO, text, format);
      case "e" -> new Cell(SheetRow.Type.ERROR, text, format);
      default -> new Cell(SheetRow.Type.TEXT, text, format);
    };
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
