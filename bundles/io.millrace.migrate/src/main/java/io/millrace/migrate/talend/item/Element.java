package io.millrace.migrate.talend.item;

import io.millrace.migrate.Untranslatable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** An XML element. Names are local, since Talend's files differ in their namespaces. */
public record Element(String name, Map<String, String> attributes, List<Element> children) {
  private static final int DEEPEST = 200;
  static final Element NONE = new Element("", Map.of(), List.of());

  /**
   * Reads a document, and nothing that it refers to.
   *
   * @throws Untranslatable with the place of the fault, but none of the text, which may be secret
   */
  static Element parse(byte[] xml) {
    Builder builder = new Builder();
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      factory.newSAXParser().parse(new ByteArrayInputStream(xml), builder);
    } catch (SAXParseException e) {
      throw new Untranslatable(
          "the XML is damaged at line %d, column %d; restore the file, or export it again"
              .formatted(e.getLineNumber(), e.getColumnNumber()));
    } catch (SAXException | IOException | ParserConfigurationException e) {
      throw new Untranslatable("the XML is not in the encoding that it declares");
    }
    return builder.open.getFirst().children().get(0);
  }

  /** An element without children. Each attribute's name is followed by its value. */
  public static Element of(String name, String... attributes) {
    Map<String, String> values = new HashMap<>();
    for (int index = 0; index < attributes.length; index += 2) {
      values.put(attributes[index], attributes[index + 1]);
    }
    return new Element(name, values, List.of());
  }

  public Element with(String attribute, String value) {
    Map<String, String> changed = new HashMap<>(attributes);
    changed.put(attribute, value);
    return new Element(name, changed, children);
  }

  public Element withChildren(List<Element> others) {
    return new Element(name, attributes, others);
  }

  /** This element and all below it, in the document's order. */
  public Stream<Element> descendants() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(Element::descendants));
  }

  /** An attribute, or the empty string. */
  public String get(String attribute) {
    return attributes.getOrDefault(attribute, "");
  }

  public boolean is(String attribute) {
    String value = get(attribute);
    if (!value.isEmpty() && !value.equals("true") && !value.equals("false")) {
      throw new Untranslatable(
          "its " + attribute + " is neither true nor false; restore the file, or export it again");
    }
    return value.equals("true");
  }

  /** An attribute that should be a whole number, or -1. */
  public int number(String attribute) {
    return get(attribute).matches("-?\\d{1,9}") ? Integer.parseInt(get(attribute)) : -1;
  }

  public List<Element> all(String child) {
    return children.stream().filter(element -> element.name.equals(child)).toList();
  }

  /** The value of a node's setting, or the empty string. */
  public String setting(String wanted) {
    return all("elementParameter").stream()
        .filter(one -> one.get("name").equals(wanted))
        .findFirst()
        .orElse(NONE)
        .get("value");
  }

  /** The first child of a name, or an element with nothing in it. */
  public Element first(String child) {
    return all(child).stream().findFirst().orElse(NONE);
  }

  /** A copy in which each attribute, here and below, has gone through a function. */
  Element map(UnaryOperator<String> change) {
    Map<String, String> changed = new HashMap<>(attributes);
    changed.replaceAll((key, value) -> change.apply(value));
    return new Element(name, changed, children.stream().map(child -> child.map(change)).toList());
  }

  private static final class Builder extends DefaultHandler {
    final Deque<Element> open =
        new ArrayDeque<>(List.of(new Element("", Map.of(), new ArrayList<>())));

    @Override
    public void startElement(String uri, String local, String name, Attributes attributes) {
      if (open.size() > DEEPEST) {
        throw new Untranslatable("the XML nests more than " + DEEPEST + " deep");
      }
      Map<String, String> values = new HashMap<>();
      for (int index = 0; index < attributes.getLength(); index++) {
        values.put(attributes.getQName(index), attributes.getValue(index));
      }
      Element element =
          new Element(name.substring(name.indexOf(':') + 1), Map.copyOf(values), new ArrayList<>());
      open.getLast().children().add(element);
      open.addLast(element);
    }

    @Override
    public void endElement(String uri, String local, String name) {
      open.removeLast();
    }
  }
}
