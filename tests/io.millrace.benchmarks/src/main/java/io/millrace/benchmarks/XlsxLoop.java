package io.millrace.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ctc.wstx.stax.WstxOutputFactory;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;

/** Rows as the one sheet of an xlsx workbook, through Woodstox. */
record XlsxLoop(List<Shape.Kind> kinds) implements BareLoops.Loop {
  private static final String SHEET = "xl/worksheets/sheet1.xml";
  private static final long SERIAL_OF_1970 = 25_569;

  @Override
  public void read(Path file, Consumer<String[]> rows) throws Exception {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      XMLStreamReader xml =
          XmlLoop.READERS.createXMLStreamReader(zip.getInputStream(zip.getEntry(SHEET)));
      String[] row = new String[kinds.size()];
      int column = 0;
      for (int number = 0; xml.hasNext(); ) {
        int event = xml.next();
        if (event == XMLStreamConstants.START_ELEMENT && number > 0) {
          switch (xml.getLocalName()) {
            case "row" -> Arrays.fill(row, "");
            case "c" -> column = column(xml.getAttributeValue(null, "r"));
            case "v", "t" -> row[column] = value(kinds.get(column), xml.getElementText());
            default -> {}
          }
        } else if (event == XMLStreamConstants.END_ELEMENT
            && xml.getLocalName().equals("row")
            && number++ > 0) {
          rows.accept(row);
        }
      }
    }
  }

  private static int column(String reference) {
    int first = reference.charAt(0) - 'A';
    return reference.charAt(1) < 'A' ? first : 26 * (first + 1) + reference.charAt(1) - 'A';
  }

  private static String value(Shape.Kind kind, String text) {
    return kind == Shape.Kind.DATE
        ? LocalDate.ofEpochDay(Long.parseLong(text) - SERIAL_OF_1970).toString()
        : text;
  }

  @Override
  public void write(List<String> names, Iterator<List<String>> rows, OutputStream out)
      throws IOException, XMLStreamException {
    ZipOutputStream zip = new ZipOutputStream(out);
    zip.setLevel(2);
    String link =
        "<Relationships><Relationship Id='%s' Type='/%s' Target='/%s'/>%s</Relationships>";
    String styles = "<Relationship Id='2' Type='/styles' Target='styles.xml'/>";
    put(zip, "_rels/.rels", link.formatted(1, "officeDocument", "xl/workbook.xml", ""));
    put(zip, "xl/_rels/workbook.xml.rels", link.formatted(1, "worksheet", SHEET, styles));
    put(
        zip,
        "xl/workbook.xml",
        "<workbook><sheets><sheet name='Sheet1' id='1'/></sheets></workbook>");
    put(
        zip,
        "xl/styles.xml",
        "<styleSheet><cellXfs><xf/><xf numFmtId='14'/></cellXfs></styleSheet>");
    zip.putNextEntry(new ZipEntry(SHEET));
    XMLStreamWriter xml =
        new WstxOutputFactory()
            .createXMLStreamWriter(new BufferedOutputStream(zip, 1 << 16), "UTF-8");
    xml.writeStartElement("worksheet");
    xml.writeStartElement("sheetData");
    writeRow(names, 1, xml);
    for (int number = 2; rows.hasNext(); number++) {
      writeRow(rows.next(), number, xml);
    }
    xml.close();
    zip.finish();
  }

  private void writeRow(List<String> row, int number, XMLStreamWriter xml)
      throws XMLStreamException {
    String reference = Integer.toString(number);
    xml.writeStartElement("row");
    xml.writeAttribute("r", reference);
    for (int column = 0; column < kinds.size(); column++) {
      if (!row.get(column).isEmpty()) {
        String first = column < 26 ? "" : Character.toString('A' + column / 26 - 1);
        xml.writeStartElement("c");
        xml.writeAttribute("r", first + (char) ('A' + column % 26) + reference);
        writeCell(number == 1 ? Shape.Kind.TEXT : kinds.get(column), row.get(column), xml);
        xml.writeEndElement();
      }
    }
    xml.writeEndElement();
  }

  private static void writeCell(Shape.Kind kind, String text, XMLStreamWriter xml)
      throws XMLStreamException {
    switch (kind) {
      case NUMBER, MONEY -> XmlLoop.writeElement("v", text, xml);
      case DATE -> {
        xml.writeAttribute("s", "1");
        long serial = LocalDate.parse(text).toEpochDay() + SERIAL_OF_1970;
        XmlLoop.writeElement("v", Long.toString(serial), xml);
      }
      case TEXT, RUSSIAN, JAPANESE -> {
        xml.writeAttribute("t", "inlineStr");
        xml.writeStartElement("is");
        XmlLoop.writeElement("t", text, xml);
        xml.writeEndElement();
      }
    }
  }

  private static void put(ZipOutputStream zip, String name, String text) throws IOException {
    zip.putNextEntry(new ZipEntry(name));
    zip.write(text.getBytes(UTF_8));
  }
}
