package io.millrace.components.formats.xml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.JobException;
import io.millrace.api.data.ValueException;
import io.millrace.components.formats.tree.Loop;
import io.millrace.components.formats.tree.Node;
import io.millrace.components.formats.tree.TreeParser;
import io.millrace.components.formats.tree.TreeSplitter;
import io.millrace.support.storage.InputFile;
import java.io.CharConversionException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Reports the elements and attributes of an XML document. */
final class XmlNodes implements TreeParser {
  private static final Pattern DECLARED =
      Pattern.compile("<\\?xml[^>]*encoding\\s*=\\s*[\"']([^\"']+)");
  private static final int DECLARATION_BYTES = 200;

  private final XMLInputFactory factory;
  private final Start start;
  private final Loop loop;
  private final StringBuilder longText = new StringBuilder();
  private @Nullable XMLStreamReader reader;
  private @Nullable Location failedAt;

  /** The text since the last tag, unless it came in pieces. */
  private String text = "";

  private interface Start {
    XMLStreamReader reader(XMLInputFactory factory) throws XMLStreamException;
  }

  private XmlNodes(XMLInputFactory factory, Start start, Loop loop) {
    this.factory = factory;
    this.start = start;
    this.loop = loop;
  }

  static TreeParser.Opener ofFiles(@Nullable Charset encoding, int maxMegabytes) {
    XMLInputFactory shared = XmlReaders.factory(maxMegabytes << 20);
    return (file, loop) ->
        TreeParser.Opener.open(
            file,
            encoding == null ? declaredEncoding(file) : encoding,
            in ->
                new XmlNodes(
                    shared,
                    factory -> factory.createXMLStreamReader(bounded(in, loop), "UTF-8"),
                    loop));
  }

  /** Woodstox has no limit on a name or a DTD, so the bytes between two nodes get one. */
  private static InputStream bounded(InputStream utf8, Loop loop) {
    return new FilterInputStream(utf8) {
      private long passed;
      private long sinceNode;

      @Override
      public int read(byte[] into, int start, int length) throws IOException {
        sinceNode = passed == loop.bytesPassed() ? sinceNode : 0;
        passed = loop.bytesPassed();
        loop.checkRoom(sinceNode);
        int count = in.read(into, start, length);
        sinceNode += count;
        return count;
      }
    };
  }

  static TreeSplitter.Parsers ofTexts(int maxMegabytes) {
    XMLInputFactory shared = XmlReaders.factory(maxMegabytes << 20);
    return (data, from, length, loop) ->
        new XmlNodes(
            shared,
            factory ->
                factory.createXMLStreamReader(
                    new StringReader(new String(data, from, length, UTF_8).strip())),
            loop);
  }

  private static Charset declaredEncoding(InputFile file) throws IOException {
    if (!file.isRepeatable()) {
      return UTF_8;
    }
    try (InputStream in = file.open()) {
      Matcher declared = DECLARED.matcher(new String(in.readNBytes(DECLARATION_BYTES), ISO_8859_1));
      // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
      boolean other =
          declared.lookingAt() && !declared.group(1).regionMatches(true, 0, "UTF", 0, 3);
      return other ? Charset.forName(declared.group(1)) : UTF_8;
    } catch (IllegalArgumentException e) {
      throw new JobException(
          file.name() + " declares the unknown encoding " + e.getMessage() + "; set encoding", e);
    }
  }

  @Override
  public boolean advance() throws IOException {
    try {
      if (reader == null) {
        reader = start.reader(factory);
        loop.open(Node.Type.ELEMENT, "", "", "", 1);
      }
      while (true) {
        switch (reader.next()) {
          case XMLStreamConstants.START_ELEMENT -> {
            open(reader);
            return true;
          }
          case XMLStreamConstants.END_ELEMENT -> {
            loop.close(takeText());
            return true;
          }
          case XMLStreamConstants.END_DOCUMENT -> {
            loop.close("");
            return false;
          }
          case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA -> addText(reader.getText());
          default -> {}
        }
      }
    } catch (XMLStreamException e) {
      throw refusal(e);
    }
  }

  private void open(XMLStreamReader xml) {
    long line = loop.wantsLine() ? xml.getLocation().getLineNumber() : 0;
    Node element =
        loop.open(
            Node.Type.ELEMENT,
            xml.getLocalName(),
            orEmpty(xml.getNamespaceURI()),
            orEmpty(xml.getPrefix()),
            line);
    element.follow(takeText());
    for (int index = 0; index < xml.getAttributeCount(); index++) {
      String name = xml.getAttributeLocalName(index);
      String namespace = orEmpty(xml.getAttributeNamespace(index));
      String value = xml.getAttributeValue(index);
      loop.open(Node.Type.ATTRIBUTE, name, namespace, orEmpty(xml.getAttributePrefix(index)), line);
      loop.close(value);
      if (namespace.equals(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI)
          && name.equals("nil")
          && (value.equals("true") || value.equals("1"))) {
        element.markNil();
      }
    }
  }

  private static String orEmpty(@Nullable String name) {
    return name == null ? "" : name;
  }

  private void addText(String piece) {
    if (text.isEmpty() && longText.isEmpty()) {
      text = piece;
      return;
    }
    loop.checkRoom(longText.length() + piece.length());
    longText.append(text).append(piece);
    text = "";
  }

  private String takeText() {
    String taken = longText.isEmpty() ? text : longText.toString();
    longText.setLength(0);
    text = "";
    return taken;
  }

  private ValueException refusal(XMLStreamException failure) throws CharConversionException {
    if (failure.getCause() instanceof CharConversionException cause) {
      throw cause;
    }
    failedAt = failure.getLocation();
    String message = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    if (message.startsWith("Text size limit") || message.startsWith("Maximum attribute size")) {
      return loop.tooLarge();
    }
    if (message.contains("external entity") || message.contains("external parameter entity")) {
      return new ValueException(
          MALFORMED, "the document refers to an external entity, and those are never read");
    }
    if (message.startsWith("Maximum")) {
      return new ValueException(
          ValueException.DOES_NOT_FIT, "the document is past a limit: " + message);
    }
    if (message.startsWith("Illegal processing instruction target (\"xml\")")) {
      message = "something stands before the <?xml declaration";
    } else if (message.equals("Unexpected EOF in prolog")) {
      message = "there is no root element";
    }
    return new ValueException(MALFORMED, "not well-formed XML: " + message);
  }

  @Override
  public String place() {
    Location at = failedAt != null || reader == null ? failedAt : reader.getLocation();
    return at == null ? "1:1" : at.getLineNumber() + ":" + Math.max(1, at.getColumnNumber());
  }

  @Override
  public void close() throws IOException {
    try {
      if (reader != null) {
        reader.close();
      }
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
  }
}
