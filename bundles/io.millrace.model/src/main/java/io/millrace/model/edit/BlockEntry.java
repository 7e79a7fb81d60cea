package io.millrace.model.edit;

import io.millrace.model.yaml.Mapping;
import io.millrace.model.yaml.Node;
import io.millrace.model.yaml.Scalar;
import io.millrace.model.yaml.Sequence;
import io.millrace.model.yaml.SourceText;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The lines of one entry of a map or list that is not written in brackets.
 *
 * @param key null for a list's item
 * @param leadStart where the comment lines right above it start; its own line if there are none
 * @param start the offset of its key or dash
 * @param afterMarker the offset after its colon or dash
 */
record BlockEntry(@Nullable Scalar key, Node value, int leadStart, int start, int afterMarker) {
  static boolean isBlock(Node node) {
    return !node.span().alias()
        && (node instanceof Mapping map
            ? !map.flow()
            : node instanceof Sequence list && !list.flow());
  }

  /**
   * Finds the entries of a map or list.
   *
   * @param root whether the comments above the first are the file's own
   */
  static List<BlockEntry> allOf(Node collection, boolean root) {
    SourceText source = collection.span().source();
    List<Scalar> keys = Matching.keys(collection);
    List<BlockEntry> entries = new ArrayList<>();
    int previousEnd = collection.span().start();
    for (Node value : Matching.values(collection)) {
      Scalar key = keys.isEmpty() ? null : keys.get(entries.size());
      int marker = source.nextToken(key == null ? previousEnd : key.span().end());
      int start = key == null ? marker : key.span().start();
      int line = source.lineStart(start);
      int limit = entries.isEmpty() ? (root ? line : 0) : source.nextLine(previousEnd);
      entries.add(new BlockEntry(key, value, leadStart(source, start, limit), start, marker + 1));
      previousEnd = value.span().end();
    }
    return entries;
  }

  private static int leadStart(SourceText source, int start, int limit) {
    int line = source.lineStart(start);
    String margin = source.text().substring(line, start);
    while (margin.isBlank()
        && line > limit
        && source.text().startsWith(margin + "#", source.lineStart(line - 1))
        && source.lineStart(line - 1) < line) {
      line = source.lineStart(line - 1);
    }
    return line;
  }

  int indent() {
    return start - source().lineStart(start);
  }

  /** The comment lines right above it. */
  String lead() {
    return source().text().substring(leadStart, source().lineStart(start));
  }

  /** The offset after its last line. */
  int end() {
    return source().nextLine(value.span().end());
  }

  private SourceText source() {
    return value.span().source();
  }
}
