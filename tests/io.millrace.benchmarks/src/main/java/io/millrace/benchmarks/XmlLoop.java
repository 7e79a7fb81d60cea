package io.millrace.benchmarks;

import com.ctc.wstx.stax.WstxInputFactory;
import com.ctc.wstx.stax.WstxOutputFactory;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;

/** Rows as XML, through Woodstox. */
record XmlLoop(int width) implements BareLoops.Loop {
  static final WstxInputFactory READERS = new WstxInputFactory();

  @Override
  public void read(Path file, Consumer<String[]> rows) throws Exception {
    try (InputStream in = Files.newInputStream(file)) {
      XMLStreamReader xml =
          READERS.createXMLStreamReader(
              BareLoops.isCompressed(file) ? new GZIPInputStream(in, 1 << 16) : in);
      Map<String, Integer> columns = new HashMap<>();
      String[] row = new String[width];
      xml.nextTag();
      while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
        Arrays.fill(row, "");
        while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
          row[columns.computeIfAbsent(xml.getLocalName(), name -> place(name, columns.size()))] =
              xml.getElementText();
        }
        rows.accept(row);
      }
    }
  }

  /** A shape's columns are numbered, and the orders' come in order. */
  private static int place(String name, int known) {
    return name.matches("c[0-9]+") ? Integer.parseInt(name.substring(1)) : known;
  }

  @Override
  public void write(List<String> names, Iterator<List<String>> rows, OutputStream out)
      throws XMLStreamException {
    XMLStreamWriter xml = new WstxOutputFactory().createXMLStreamWriter(out, "UTF-8");
    xml.writeStartDocument();
    xml.writeStartElement("rows");
    while (rows.hasNext()) {
      List<String> row = rows.next();
      xml.writeCharacters("\n  ");
      xml.writeStartElement("row");
      for (int column = 0; column < width; column++) {
        if (!row.get(column).isEmpty()) {
          xml.writeCharacters("\n    ");
          writeElement(names.get(column), row.get(column), xml);
        }
      }
      xml.writeCharacters("\n  ");
      xml.writeEndElement();
    }
    xml.close();
  }

  static void writeElement(String name, String text, XMLStreamWriter xml)
      throws XMLStreamException {
    xml.writeStartElement(name);
    xml.writeCharacters(text);
    xml.writeEndElement();
  }
}
