package io.millrace.components.formats.tree;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.millrace.support.text.Json;
import java.util.HashMap;
import java.util.Map;

/** Spells nodes and text as XML or JSON. */
public final class Markup {
  private Markup() {}

  static String of(Node node) {
    StringBuilder out = new StringBuilder();
    if (!node.isXml()) {
      json(node, out);
    } else if (node.type == Node.Type.ATTRIBUTE) {
      out.append(node.text);
    } else {
      xml(node.parent == null ? requireNonNull(node.first) : node, Map.of("", ""), out);
    }
    return out.toString();
  }

  /** JSON values as they are, and XML nodes as strings. */
  static String jsonValue(Node node) {
    return node.isXml() ? Json.format(node.value()) : of(node);
  }

  private static void json(Node node, StringBuilder out) {
    switch (node.type) {
      case OBJECT, ARRAY -> {
        boolean object = node.type == Node.Type.OBJECT;
        out.append(object ? '{' : '[');
        for (Node child = node.first; child != null; child = child.next) {
          if (object) {
            quote(child.name, out).append(':');
          }
          json(child, out);
          out.append(child.next == null ? "" : ",");
        }
        out.append(object ? '}' : ']');
      }
      case STRING -> quote(node.text, out);
      default -> out.append(node.text);
    }
  }

  private static StringBuilder quote(String text, StringBuilder out) {
    JsonStringEncoder.getInstance().quoteAsString(text, out.append('"'));
    return out.append('"');
  }

  private static void xml(Node element, Map<String, String> inherited, StringBuilder out) {
    out.append('<').append(element.qualifiedName());
    Map<String, String> scope = declare(element, inherited, out);
    Node child = element.first;
    for (; child != null && child.type == Node.Type.ATTRIBUTE; child = child.next) {
      scope = child.prefix.isEmpty() ? scope : declare(child, scope, out);
      out.append(' ').append(child.qualifiedName()).append("=\"");
      out.append(escape(child.text, true)).append('"');
    }
    out.append('>');
    for (; child != null; child = child.next) {
      xml(child, scope, out.append(escape(child.before, false)));
    }
    out.append(escape(element.text, false))
        .append("</")
        .append(element.qualifiedName())
        .append('>');
  }

  private static Map<String, String> declare(
      Node node, Map<String, String> scope, StringBuilder out) {
    if (node.namespace.equals(scope.get(node.prefix)) || node.prefix.equals("xml")) {
      return scope;
    }
    out.append(node.prefix.isEmpty() ? " xmlns" : " xmlns:").append(node.prefix).append("=\"");
    out.append(escape(node.namespace, true)).append('"');
    Map<String, String> wider = new HashMap<>(scope);
    wider.put(node.prefix, node.namespace);
    return wider;
  }

  /** Escapes what a parser would take for markup, or would turn into other white space. */
  public static String escape(String text, boolean inAttribute) {
    StringBuilder out = new StringBuilder(text.length() + 16);
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      switch (next) {
        case '&' -> out.append("&amp;");
        case '<' -> out.append("&lt;");
        case '>' -> out.append("&gt;");
        case '\r' -> out.append("&#13;");
        case '"' -> out.append(inAttribute ? "&quot;" : "\"");
        case '\n' -> out.append(inAttribute ? "&#10;" : "\n");
        case '\t' -> out.append(inAttribute ? "&#9;" : "\t");
        default -> out.append(next);
      }
    }
    return out.toString();
  }
}
