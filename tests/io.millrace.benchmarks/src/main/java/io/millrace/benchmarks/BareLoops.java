package io.millrace.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ctc.wstx.stax.WstxInputFactory;
import com.ctc.wstx.stax.WstxOutputFactory;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;

/**
 * The least that a program does to write and read the orders as XML or xlsx with Woodstox. It knows
 * the columns' order and types, checks nothing, and has one thread.
 */
final class BareLoops {
  private static final String SHEET = "xl/worksheets/sheet1.xml";
  private static final List<String> NAMES =
      List.of("order_id", "customer_id", "order_date", "status", "quantity", "unit_price", "note");
  private static final long SERIAL_OF_1970 = 25_569;
  private static final int DATE = 2;

  private BareLoops() {}

  public static void main(String[] arguments) throws Exception {
    Path file = Path.of(arguments[1]);
    if (arguments[0].equals("read")) {
      System.out.println(totals(file));
      return;
    }
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16);
        CsvReader<CsvRecord> csv = CsvReader.builder().ofCsvRecord(Path.of(arguments[2]))) {
      if (isXlsx(file)) {
        writeXlsx(csv, out);
      } else {
        writeXml(csv, out);
      }
    }
  }

  static void requireSameTotals(Path one, Path other) throws Exception {
    if (totals(one) != totals(other)) {
      throw new IllegalStateException(one + " and " + other + " differ");
    }
  }

  private static boolean isXlsx(Path file) {
    return file.toString().endsWith(".xlsx");
  }

  private static long totals(Path file) throws Exception {
    if (!isXlsx(file)) {
      try (InputStream in = Files.newInputStream(file)) {
        return xmlTotals(new WstxInputFactory().createXMLStreamReader(in));
      }
    }
    try (ZipFile zip = new ZipFile(file.toFile())) {
      return sheetTotals(
          new WstxInputFactory().createXMLStreamReader(zip.getInputStream(zip.getEntry(SHEET))));
    }
  }

  private static long xmlTotals(XMLStreamReader xml) throws XMLStreamException {
    long total = 0;
    xml.nextTag();
    while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
      for (int column = 0; xml.nextTag() == XMLStreamConstants.START_ELEMENT; column++) {
        String text = xml.getElementText();
        total += column == DATE ? LocalDate.parse(text).toEpochDay() : value(column, text);
      }
    }
    return total;
  }

  private static long sheetTotals(XMLStreamReader xml) throws XMLStreamException {
    long total = 0;
    int column = 0;
    for (int row = 0; xml.hasNext(); ) {
      if (xml.next() == XMLStreamConstants.START_ELEMENT) {
        switch (xml.getLocalName()) {
          case "row" -> row++;
          case "c" -> column = xml.getAttributeValue(null, "r").charAt(0) - 'A';
          case "v", "t" -> total += row == 1 ? 0 : value(column, xml.getElementText());
          default -> {}
        }
      }
    }
    return total;
  }

  private static long value(int column, String text) {
    return switch (column) {
      case 3, 6 -> text.hashCode();
      case 5 -> new BigDecimal(text).movePointRight(2).longValueExact();
      default -> Long.parseLong(text);
    };
  }

  private static void writeXml(CsvReader<CsvRecord> csv, OutputStream out)
      throws XMLStreamException {
    XMLStreamWriter xml = new WstxOutputFactory().createXMLStreamWriter(out, "UTF-8");
    xml.writeStartDocument();
    xml.writeStartElement("rows");
    for (CsvRecord record : csv) {
      if (record.getStartingLineNumber() > 1) {
        xml.writeCharacters("\n  ");
        xml.writeStartElement("row");
        for (int column = 0; column < NAMES.size(); column++) {
          xml.writeCharacters("\n    ");
          writeElement(NAMES.get(column), record.getField(column), xml);
        }
        xml.writeCharacters("\n  ");
        xml.writeEndElement();
      }
    }
    xml.close();
  }

  private static void writeElement(String name, String text, XMLStreamWriter xml)
      throws XMLStreamException {
    xml.writeStartElement(name);
    xml.writeCharacters(text);
    xml.writeEndElement();
  }

  private static void writeXlsx(CsvReader<CsvRecord> csv, OutputStream out)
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
    int row = 0;
    for (CsvRecord record : csv) {
      String number = Integer.toString(++row);
      xml.writeStartElement("row");
      xml.writeAttribute("r", number);
      for (int column = 0; column < NAMES.size(); column++) {
        xml.writeStartElement("c");
        xml.writeAttribute("r", (char) ('A' + column) + number);
        writeCell(
            record.getField(column), row == 1 || column == 3 || column == 6, column == DATE, xml);
        xml.writeEndElement();
      }
      xml.writeEndElement();
    }
    xml.close();
    zip.finish();
  }

  private static void writeCell(String text, boolean isText, boolean isDate, XMLStreamWriter xml)
      throws XMLStreamException {
    if (isText) {
      xml.writeAttribute("t", "inlineStr");
      xml.writeStartElement("is");
      writeElement("t", text, xml);
      xml.writeEndElement();
    } else if (isDate) {
      xml.writeAttribute("s", "1");
      writeElement("v", Long.toString(LocalDate.parse(text).toEpochDay() + SERIAL_OF_1970), xml);
    } else {
      writeElement("v", text, xml);
    }
  }

  private static void put(ZipOutputStream zip, String name, String text) throws IOException {
    zip.putNextEntry(new ZipEntry(name));
    zip.write(text.getBytes(UTF_8));
  }
}
