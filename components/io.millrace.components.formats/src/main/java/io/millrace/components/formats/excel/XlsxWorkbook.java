package io.millrace.components.formats.excel;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.support.storage.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** An xlsx workbook, whose sheets stream. */
final class XlsxWorkbook implements Workbook {
  private static final int MOST_STYLES = 1 << 20;
  private static final Set<String> STYLE_SECTIONS =
      Set.of("numFmts", "cellXfs", "cellStyleXfs", "dxfs");

  private final Archive archive;
  private final String main;
  private final List<Archive.Relationship> links;
  private final List<Tab> tabs = new ArrayList<>();
  private final List<String> sheetParts = new ArrayList<>();
  private final List<CellFormat> formats = new ArrayList<>();
  private Serials serials = Serials.FROM_1900;
  private @Nullable SharedTexts texts;

  private XlsxWorkbook(Archive archive) throws IOException, XMLStreamException {
    this.archive = archive;
    String found =
        archive.has(Archive.relationshipsOf(""))
            ? partOf(archive.relationships(""), "officeDocument")
            : null;
    if (found == null
        || found.endsWith(".bin")
        || found.startsWith("word/")
        || found.startsWith("ppt/")) {
      String what =
          found != null && found.endsWith(".bin")
              ? "an xlsb workbook"
              : "a zip file, but no Excel workbook";
      throw new JobException(
          archive.name()
              + " is "
              + (archive.has("content.xml") ? "an OpenDocument file" : what)
              + "; save it as xlsx");
    }
    main = found;
    links = archive.relationships(main);
  }

  static XlsxWorkbook open(InputFile file) throws IOException {
    Archive archive = new Archive(file);
    try {
      XlsxWorkbook workbook = new XlsxWorkbook(archive);
      archive.visit(workbook.main, workbook::describe);
      workbook.readFormats();
      return workbook;
    } catch (IOException | XMLStreamException | RuntimeException e) {
      archive.close();
      throw Workbook.damaged(file.name(), e);
    }
  }

  private static @Nullable String partOf(List<Archive.Relationship> links, String type) {
    return links.stream()
        .filter(link -> link.type().equals(type))
        .map(Archive.Relationship::part)
        .findFirst()
        .orElse(null);
  }

  @Nullable String part(String type) {
    return partOf(links, type);
  }

  String mainPart() {
    return main;
  }

  String sheetPart(int index) {
    return sheetParts.get(index);
  }

  Archive archive() {
    return archive;
  }

  private void describe(XMLStreamReader xml) {
    if (xml.getLocalName().equals("workbookPr")
        && String.valueOf(xml.getAttributeValue(null, "date1904")).matches("1|true")) {
      serials = Serials.FROM_1904;
    } else if (xml.getLocalName().equals("sheet")) {
      String id = xml.getAttributeValue(null, "id");
      for (Archive.Relationship link : links) {
        if (link.id().equals(id) && link.type().equals("worksheet")) {
          String state = requireNonNullElse(xml.getAttributeValue(null, "state"), "visible");
          tabs.add(
              new Tab(
                  XlsxText.unescape(xml.getAttributeValue(null, "name")), state.equals("visible")));
          sheetParts.add(link.part());
        }
      }
    }
  }

  private void readFormats() throws IOException, XMLStreamException {
    String styles = part("styles");
    if (styles == null) {
      return;
    }
    Map<Integer, CellFormat> known = new HashMap<>();
    StringBuilder section = new StringBuilder();
    archive.visit(
        styles,
        xml -> {
          String name = xml.getLocalName();
          if (STYLE_SECTIONS.contains(name)) {
            section.replace(0, section.length(), name);
          } else if (name.equals("numFmt") && "numFmts".contentEquals(section)) {
            known.put(formatId(xml), CellFormat.of(0, xml.getAttributeValue(null, "formatCode")));
          } else if (name.equals("xf") && "cellXfs".contentEquals(section)) {
            formats.add(known.computeIfAbsent(formatId(xml), id -> CellFormat.of(id, null)));
          }
          Objects.checkIndex(formats.size() + known.size(), MOST_STYLES);
        });
  }

  private static int formatId(XMLStreamReader xml) {
    return Integer.parseInt(requireNonNullElse(xml.getAttributeValue(null, "numFmtId"), "0"));
  }

  @Override
  public List<Tab> tabs() {
    return tabs;
  }

  @Override
  public Serials serials() {
    return serials;
  }

  @Override
  public Sheet open(int index) throws IOException {
    try {
      if (texts == null) {
        SharedTexts shared = new SharedTexts(archive.name());
        String part = part("sharedStrings");
        if (part != null && archive.has(part)) {
          archive.visit(
              part,
              xml -> {
                if (xml.getLocalName().equals("si")) {
                  shared.add(XlsxText.read(xml, true));
                }
              });
        }
        texts = shared;
      }
      InputStream in = archive.openToParse(sheetParts.get(index));
      return new XlsxSheet(
          in, Archive.FACTORY.createXMLStreamReader(in), texts, formats, archive.name());
    } catch (IOException | XMLStreamException e) {
      throw XlsxSheet.failure(archive.name(), e);
    }
  }

  @Override
  public void close() throws IOException {
    archive.close();
  }
}
