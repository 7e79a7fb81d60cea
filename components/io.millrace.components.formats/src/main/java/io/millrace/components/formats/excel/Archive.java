package io.millrace.components.formats.excel;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.components.formats.xml.XmlReaders;
import io.millrace.support.storage.InputFile;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.ReadAheadInputStream;

/** The zip file of an xlsx workbook, whose parts are checked as they are read. */
final class Archive implements Closeable {
  /** Sheets shrink to a tenth or so. */
  private static final int MOST_RATIO = 200;

  private static final long ANY_RATIO_BYTES = 16 << 20;

  private static final int READ_AHEAD = 1 << 18;

  static final XMLInputFactory FACTORY = factory();

  private final String name;
  private final ZipFile zip;

  private final Map<String, ZipArchiveEntry> entries = new LinkedHashMap<>();

  /** A link from one part to another. */
  record Relationship(String id, String type, String part) {}

  Archive(InputFile file) throws IOException {
    name = file.name();
    SeekableByteChannel channel = file.channel();
    try {
      zip = ZipFile.builder().setSeekableByteChannel(channel).setIgnoreLocalFileHeader(true).get();
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw Workbook.damaged(name, e);
    }
    zip.getEntries()
        .asIterator()
        .forEachRemaining(entry -> entries.put(key(entry.getName()), entry));
  }

  private static XMLInputFactory factory() {
    XMLInputFactory factory = XmlReaders.factory(XlsxText.LONGEST);
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    return factory;
  }

  /** Parts are named in any letter case. */
  static String key(String part) {
    return part.replace('\\', '/').toLowerCase(Locale.ROOT);
  }

  static String relationshipsOf(String part) {
    int slash = part.lastIndexOf('/') + 1;
    return part.substring(0, slash) + "_rels/" + part.substring(slash) + ".rels";
  }

  String name() {
    return name;
  }

  List<String> parts() {
    return entries.values().stream()
        .filter(entry -> !entry.isDirectory())
        .map(ZipArchiveEntry::getName)
        .toList();
  }

  boolean has(String part) {
    return entries.containsKey(key(part));
  }

  InputStream open(String part) throws IOException {
    ZipArchiveEntry entry = entries.get(key(part));
    if (entry == null) {
      throw new JobException(name + " is damaged: it lacks its part " + part);
    }
    if (entry.getSize() > Math.max(ANY_RATIO_BYTES, entry.getCompressedSize() * MOST_RATIO)) {
      throw new JobException(
          String.format(
              "%s is refused: its part %s unpacks to more than %s times its size",
              name, part, MOST_RATIO));
    }
    return new CheckedInputStream(zip.getInputStream(entry), new CRC32()) {
      private long left = entry.getSize();

      @Override
      public int read(byte[] into, int start, int length) throws IOException {
        int count = super.read(into, start, length);
        left -= Math.max(0, count);
        if (left < 0 || (left == 0 && getChecksum().getValue() != entry.getCrc())) {
          throw new ZipException(part + " has another size or checksum than is stated");
        }
        return count;
      }
    };
  }

  /** Parsing is serial, so another thread inflates a large part meanwhile. */
  InputStream openToParse(String part) throws IOException {
    InputStream in = open(part);
    return requireNonNull(entries.get(key(part))).getSize() <= READ_AHEAD
        ? in
        : new BufferedInputStream(
            ReadAheadInputStream.builder().setInputStream(in).setBufferSize(READ_AHEAD).get(),
            1 << 16);
  }

  /** Takes a reader that stands at an element's start. */
  interface Visitor {
    void visit(XMLStreamReader element) throws XMLStreamException;
  }

  void visit(String part, Visitor visitor) throws IOException, XMLStreamException {
    try (InputStream in = openToParse(part)) {
      for (XMLStreamReader xml = FACTORY.createXMLStreamReader(in); xml.hasNext(); ) {
        if (xml.next() == XMLStreamConstants.START_ELEMENT) {
          visitor.visit(xml);
        }
      }
    }
  }

  /** Those of a part, or of the whole for the empty name. A type is the last word of its URI. */
  List<Relationship> relationships(String part) throws IOException, XMLStreamException {
    List<Relationship> found = new ArrayList<>();
    visit(
        relationshipsOf(part),
        xml -> {
          if (xml.getLocalName().equals("Relationship")) {
            String type = xml.getAttributeValue(null, "Type");
            String target = xml.getAttributeValue(null, "Target");
            String path =
                target.startsWith("/")
                    ? target.substring(1)
                    : part.substring(0, part.lastIndexOf('/') + 1) + target;
            found.add(
                new Relationship(
                    xml.getAttributeValue(null, "Id"),
                    type.substring(type.lastIndexOf('/') + 1),
                    path.contains("../") ? path.replaceAll("[^/]+/\\.\\./", "") : path));
          }
        });
    return found;
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
