package io.millrace.components.ojai;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.ojai.driver.document.FieldReader;
import io.millrace.support.document.DocumentMapping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A field that is a column, or the parent of some. */
final class FieldTree {
  final byte[] name;
  final List<FieldTree> children = new ArrayList<>();
  int column = -1;

  private FieldTree(byte[] name) {
    this.name = name;
  }

  /**
   * Returns the document's own node, or null if a field is wanted twice, as it is with a whole
   * document.
   */
  static @Nullable FieldTree of(DocumentMapping mapping, int columns) {
    FieldTree root = new FieldTree(new byte[0]);
    for (int column = 0; column < columns; column++) {
      List<String> path = mapping.path(column);
      FieldTree field = root;
      for (String name : path) {
        field = field.column < 0 ? field.child(name.getBytes(UTF_8)) : field;
      }
      if (path.isEmpty()
          || field.column >= 0
          || !field.children.isEmpty()
          || (path.size() > 1 && path.get(0).equals(OjaiUrl.ID))) {
        return null;
      }
      field.column = column;
    }
    return root;
  }

  private FieldTree child(byte[] childName) {
    for (FieldTree child : children) {
      if (Arrays.equals(child.name, childName)) {
        return child;
      }
    }
    FieldTree child = new FieldTree(childName);
    children.add(child);
    return child;
  }

  /**
   * Returns the index of the child that a reader stands at, or -1. Fields mostly come in the
   * columns' order, so the search starts at the one expected.
   */
  int find(FieldReader reader, int expected) {
    int size = children.size();
    for (int step = 0; step < size; step++) {
      int index = expected + step < size ? expected + step : expected + step - size;
      if (reader.isNamed(children.get(index).name)) {
        return index;
      }
    }
    return -1;
  }
}
