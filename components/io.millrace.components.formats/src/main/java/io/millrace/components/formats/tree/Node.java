package io.millrace.components.formats.tree;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** An element, attribute or JSON value. Once it is closed, nothing below it changes. */
public final class Node {
  /** What a node is. */
  public enum Type {
    /** Also the XML document itself, which has no name. */
    ELEMENT,
    ATTRIBUTE,
    OBJECT,
    ARRAY,
    STRING,
    /** A number, true or false. */
    LITERAL,
    /** JSON's null, or an element marked nil. */
    NULL
  }

  Type type;
  final String name;
  final @Nullable Node parent;

  /** Its place among all of its parent's children, kept or not, from 0. */
  final int index;

  final long line;
  String namespace = "";
  String prefix = "";

  /** In XML, the text between the previous element and this one. */
  String before = "";

  /** The value; in XML, the text after the last child element. */
  String text = "";

  boolean open = true;
  int children;
  @Nullable Node first;
  @Nullable Node last;
  @Nullable Node next;

  Node(Type type, String name, @Nullable Node parent, long line) {
    this.type = type;
    this.name = name;
    this.parent = parent;
    this.line = line;
    index = parent == null ? 0 : parent.children++;
  }

  /** Gives an element the text that stands before it. */
  public void follow(String textBefore) {
    before = textBefore;
  }

  public void markNil() {
    type = Type.NULL;
  }

  void attach() {
    Node owner = requireNonNull(parent);
    if (owner.last == null) {
      owner.first = this;
    } else {
      owner.last.next = this;
    }
    owner.last = this;
  }

  Node root() {
    Node root = this;
    while (root.parent != null) {
      root = root.parent;
    }
    return root;
  }

  boolean isXml() {
    return root().type == Type.ELEMENT;
  }

  /** Whether it has children other than attributes. */
  boolean isBranch() {
    return type == Type.OBJECT
        || type == Type.ARRAY
        || (last != null && last.type != Type.ATTRIBUTE);
  }

  String qualifiedName() {
    return prefix.isEmpty() ? name : prefix + ":" + name;
  }

  /** All text within an element, the JSON of an object or array, or else the value. */
  @Nullable String value() {
    if (type == Type.NULL) {
      return null;
    }
    if (!isBranch()) {
      return text;
    }
    return type == Type.ELEMENT ? appendText(new StringBuilder(), true).toString() : toString();
  }

  StringBuilder appendText(StringBuilder all, boolean deep) {
    for (Node child = first; child != null; child = child.next) {
      all.append(child.before);
      if (deep && child.type != Type.ATTRIBUTE) {
        child.appendText(all, true);
      }
    }
    return all.append(text);
  }

  /** The node as XML or JSON. */
  @Override
  public String toString() {
    return Markup.of(this);
  }
}
