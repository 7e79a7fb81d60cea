package io.millrace.components.formats.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** The small parts of an xlsx workbook that change when sheets and styles are added. */
final class XlsxParts {
  static final String MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

  private static final String OFFICE =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  private static final String PACKAGE = "http://schemas.openxmlformats.org/package/2006/";
  private static final String MEDIA =
      "application/vnd.openxmlformats-officedocument.spreadsheetml.";
  private static final String TYPES = "[Content_Types].xml";
  private static final String WORKBOOK = "xl/workbook.xml";
  private static final String STYLES = "xl/styles.xml";
  private static final int FIRST_CUSTOM_FORMAT = 164;
  private static final int MOST_BYTES = 8 << 20;

  private final @Nullable Archive old;
  private final Map<String, Document> parts = new LinkedHashMap<>();
  private final Set<String> taken = new HashSet<>();
  private final String mainPart;
  private final Element types;
  private final Element workbook;
  private final Element links;
  private final Element styles;

  XlsxParts(@Nullable XlsxWorkbook original) throws IOException {
    old = original == null ? null : original.archive();
    mainPart = original == null ? WORKBOOK : original.mainPart();
    types =
        load(
            TYPES,
            """
            <Types xmlns="%1$scontent-types"><Default Extension="xml" ContentType="application/xml"/>\
            <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>\
            <Override PartName="/xl/workbook.xml" ContentType="%2$ssheet.main+xml"/>\
            <Override PartName="/xl/styles.xml" ContentType="%2$sstyles+xml"/></Types>"""
                .formatted(PACKAGE, MEDIA));
    load(Archive.relationshipsOf(""), link("officeDocument", WORKBOOK));
    workbook =
        load(
            mainPart,
            "<workbook xmlns=\"" + MAIN + "\" xmlns:r=\"" + OFFICE + "\"><sheets/></workbook>");
    links = load(Archive.relationshipsOf(mainPart), link("styles", "styles.xml"));
    styles =
        load(
            original == null ? STYLES : requireNonNullElse(original.part("styles"), STYLES),
            """
            <styleSheet xmlns="%s"><fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>\
            <fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>\
            <borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="1"><xf xfId="0"/></cellXfs>\
            <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>"""
                .formatted(MAIN));
    if (!MAIN.equals(workbook.getNamespaceURI())) {
      throw new JobException(
          requireNonNull(old).name()
              + " is a Strict Open XML workbook, which cannot be added to; save it as plain xlsx");
    }
    recalculate(original == null ? null : original.part("calcChain"));
  }

  private static String link(String type, String target) {
    return "<Relationships xmlns=\"%srelationships\"><Relationship Id=\"rId1\" Type=\"%s/%s\" Target=\"%s\"/></Relationships>"
        .formatted(PACKAGE, OFFICE, type, target);
  }

  private Element load(String part, String blank) throws IOException {
    try (InputStream in =
        old == null ? new ByteArrayInputStream(blank.getBytes(UTF_8)) : old.open(part)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new JobException(
            requireNonNull(old).name()
                + " cannot be added to: its part "
                + part
                + " is larger than 8 MB");
      }
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      DocumentBuilder parser = factory.newDocumentBuilder();
      parser.setErrorHandler(new org.xml.sax.helpers.DefaultHandler());
      Document document = parser.parse(new ByteArrayInputStream(bytes));
      parts.put(part, document);
      drop(part);
      return document.getDocumentElement();
    } catch (ParserConfigurationException | org.xml.sax.SAXException e) {
      throw Workbook.damaged(requireNonNull(old).name(), e);
    }
  }

  /** Formulas may depend on the new rows, and the list of them may name cells that are gone. */
  private void recalculate(@Nullable String chain) {
    children(workbook, "calcPr").forEach(element -> element.setAttribute("fullCalcOnLoad", "1"));
    if (chain != null) {
      drop(chain);
      children(links, "Relationship").stream()
          .filter(link -> link.getAttribute("Type").endsWith("/calcChain"))
          .forEach(links::removeChild);
      children(types, "Override").stream()
          .filter(type -> type.getAttribute("PartName").equalsIgnoreCase("/" + chain))
          .forEach(types::removeChild);
    }
  }

  /** Keeps a part of the old workbook from being copied. */
  void drop(String part) {
    taken.add(Archive.key(part));
  }

  private static List<Element> children(Element parent, String name) {
    List<Element> found = new ArrayList<>();
    for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
      if (child instanceof Element element && name.equals(element.getLocalName())) {
        found.add(element);
      }
    }
    return found;
  }

  /** Adds an element with attributes, given as names and values in turn. */
  private static Element add(Element parent, String name, Object... attributes) {
    String prefix = parent.getPrefix() == null ? "" : parent.getPrefix() + ":";
    Element child =
        parent.getOwnerDocument().createElementNS(parent.getNamespaceURI(), prefix + name);
    for (int index = 0; index < attributes.length; index += 2) {
      child.setAttribute(attributes[index].toString(), attributes[index + 1].toString());
    }
    parent.appendChild(child);
    return child;
  }

  private static int nextNumber(List<Element> elements, String attribute, int least) {
    return elements.stream()
        .mapToInt(element -> Integer.parseInt(element.getAttribute(attribute)) + 1)
        .reduce(least, Math::max);
  }

  /** Adds a sheet after the others, and returns its part. */
  String addSheet(String name) {
    Element sheets = children(workbook, "sheets").get(0);
    int id = nextNumber(children(sheets, "sheet"), "sheetId", 1);
    String folder = mainPart.substring(0, mainPart.lastIndexOf('/') + 1);
    String target;
    int number = id;
    do {
      target = "worksheets/sheet" + number++ + ".xml";
    } while (taken.contains(Archive.key(folder + target))
        || (old != null && old.has(folder + target)));
    Set<String> used =
        children(links, "Relationship").stream()
            .map(link -> link.getAttribute("Id"))
            .collect(Collectors.toSet());
    String link =
        IntStream.iterate(1, each -> each + 1)
            .mapToObj(each -> "rId" + each)
            .filter(each -> !used.contains(each))
            .findFirst()
            .orElseThrow();
    add(sheets, "sheet", "name", name, "sheetId", id).setAttributeNS(OFFICE, "r:id", link);
    add(links, "Relationship", "Id", link, "Type", OFFICE + "/worksheet", "Target", target);
    add(
        types,
        "Override",
        "PartName",
        "/" + folder + target,
        "ContentType",
        MEDIA + "worksheet+xml");
    return folder + target;
  }

  /** Returns the number of a style with a number format, or with a bold font if that is null. */
  int style(@Nullable String format) {
    Element styleList = children(styles, "cellXfs").get(0);
    Element style =
        format == null
            ? add(styleList, "xf", "numFmtId", 0, "fontId", boldFont(), "applyFont", 1)
            : add(
                styleList, "xf", "numFmtId", formatId(format), "fontId", 0, "applyNumberFormat", 1);
    List.of("fillId", "borderId", "xfId").forEach(attribute -> style.setAttribute(attribute, "0"));
    return numberOfLast(styleList, "xf");
  }

  private int boldFont() {
    Element fonts = children(styles, "fonts").get(0);
    Element font = (Element) fonts.appendChild(children(fonts, "font").get(0).cloneNode(true));
    if (children(font, "b").isEmpty()) {
      font.insertBefore(add(font, "b"), font.getFirstChild());
    }
    return numberOfLast(fonts, "font");
  }

  private int formatId(String format) {
    if (children(styles, "numFmts").isEmpty()) {
      styles.insertBefore(add(styles, "numFmts"), styles.getFirstChild());
    }
    Element formats = children(styles, "numFmts").get(0);
    List<Element> known = children(formats, "numFmt");
    for (Element each : known) {
      if (each.getAttribute("formatCode").equals(format)) {
        return Integer.parseInt(each.getAttribute("numFmtId"));
      }
    }
    int id = nextNumber(known, "numFmtId", FIRST_CUSTOM_FORMAT);
    add(formats, "numFmt", "numFmtId", id, "formatCode", format);
    numberOfLast(formats, "numFmt");
    return id;
  }

  /**
   * The number of a list's last element, or of an earlier one just like it, which then replaces it.
   */
  private static int numberOfLast(Element list, String name) {
    List<Element> all = children(list, name);
    Element last = all.get(all.size() - 1);
    int first =
        IntStream.range(0, all.size())
            .filter(index -> all.get(index).isEqualNode(last))
            .findFirst()
            .orElseThrow();
    if (first < all.size() - 1) {
      list.removeChild(last);
    }
    list.setAttribute("count", Integer.toString(children(list, name).size()));
    return first;
  }

  /** Writes these parts, and all of the old workbook's that nothing has replaced. */
  void write(ZipOutputStream zip) throws IOException {
    for (Map.Entry<String, Document> part : parts.entrySet()) {
      zip.putNextEntry(new ZipEntry(part.getKey()));
      try {
        TransformerFactory.newDefaultInstance()
            .newTransformer()
            .transform(new DOMSource(part.getValue()), new StreamResult(zip));
      } catch (TransformerException e) {
        throw new IOException(e.getMessage(), e);
      }
    }
    for (String part : old == null ? List.<String>of() : old.parts()) {
      if (taken.add(Archive.key(part))) {
        zip.putNextEntry(new ZipEntry(part));
        try (InputStream in = requireNonNull(old).open(part)) {
          in.transferTo(zip);
        }
      }
    }
  }
}
