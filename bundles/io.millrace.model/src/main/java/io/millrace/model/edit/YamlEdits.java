package io.millrace.model.edit;

import static java.util.Objects.requireNonNull;

import io.millrace.model.Problem;
import io.millrace.model.yaml.Mapping;
import io.millrace.model.yaml.Node;
import io.millrace.model.yaml.Scalar;
import io.millrace.model.yaml.YamlFile;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Edits of YAML text that change only their own lines: comments, quotes, flow or block style,
 * indentation and line ends elsewhere stay. Each result is read back before it is returned.
 *
 * <p>A path holds keys and {@code Integer} list indexes. See {@link YamlWriter} for what a value
 * may be. Every edit throws {@link IllegalArgumentException}, with a message for the user, if the
 * text has a syntax error or the edit makes no sense in it.
 */
public final class YamlEdits {
  private static final Path NO_FILE = Path.of("");
  private static final int DEFAULT_STEP = 2;

  private YamlEdits() {}

  /**
   * Sets the value at a path, and makes the maps and lists that lead there. A new key comes last,
   * and the index after a list's last item appends. Of a map or list that is there already, only
   * the entries that differ change.
   */
  public static String set(String text, List<?> path, @Nullable Object value) {
    return update(text, root -> KeyPaths.set(root, path, Data.of(value)));
  }

  /** Inserts an item into a list, before the one at the path's last index. */
  public static String insert(String text, List<?> path, @Nullable Object value) {
    return update(text, root -> KeyPaths.insert(root, path, Data.of(value)));
  }

  /** Removes the key or item at a path, if there is one. */
  public static String remove(String text, List<?> path) {
    return update(text, root -> KeyPaths.remove(root, path));
  }

  /** Gives the key at a path another name, in its place. */
  public static String rename(String text, List<?> path, String newKey) {
    return update(text, root -> KeyPaths.rename(root, path, newKey));
  }

  /**
   * Moves the key or item at a path, with the comments above it, to an index among its siblings.
   */
  public static String move(String text, List<?> path, int newIndex) {
    return update(text, root -> KeyPaths.move(root, path, newIndex));
  }

  /**
   * Makes any number of changes at once.
   *
   * @param change gets the content as mutable ordered maps, lists, strings and nulls
   */
  public static String update(String text, Consumer<Map<String, @Nullable Object>> change) {
    Node root = parse(text).root();
    Map<String, @Nullable Object> content = contentOf(root);
    change.accept(content);
    Map<String, @Nullable Object> wanted = requireNonNull(Data.asMap(Data.of(content)));
    if (holds(root, wanted)) {
      return text;
    }
    String newline = newlineOf(text);
    boolean unfinished = !text.isEmpty() && !text.endsWith("\n") && !text.endsWith("\r");
    Node whole = unfinished ? parse(text + newline).root() : root;
    // An alias may have lost or changed its anchor, and a block may swallow a comment below it.
    Predicate<Node> noAlias = node -> !node.span().alias();
    Predicate<Node> noBlock =
        node -> !(node instanceof Scalar own && own.style() == Scalar.Style.BLOCK);
    List<Predicate<Node>> attempts = List.of(node -> true, noAlias, noAlias.and(noBlock));
    for (int attempt = 0; attempt < attempts.size(); attempt++) {
      YamlWriter writer =
          new YamlWriter(newline, stepOf(whole), isJson(whole), attempt < attempts.size() - 1);
      String edited =
          new BlockRewriter(whole.span().source(), writer, attempts.get(attempt))
              .file(whole, wanted);
      String cut = edited.substring(0, Math.max(0, edited.length() - newline.length()));
      if (unfinished && edited.endsWith(newline) && holds(cut, wanted)) {
        return cut;
      }
      if (holds(edited, wanted)) {
        return edited;
      }
    }
    throw new IllegalArgumentException(
        "the file is written in a way that this edit cannot keep; make the change in its text");
  }

  static YamlFile parse(String text) {
    YamlFile file = YamlFile.parse(NO_FILE, text);
    if (!file.complete()) {
      Problem last = file.problems().get(file.problems().size() - 1);
      throw new IllegalArgumentException(
          "line " + last.position().line() + " must be corrected first: " + last.message());
    }
    return file;
  }

  static Map<String, @Nullable Object> contentOf(Node root) {
    if (root instanceof Mapping mapping) {
      return mapping.toData();
    }
    if (!root.isNull()) {
      throw new IllegalArgumentException("the file must be keys with values, not " + root.kind());
    }
    return new LinkedHashMap<>();
  }

  static boolean holds(String text, Map<String, @Nullable Object> content) {
    YamlFile file = YamlFile.parse(NO_FILE, text);
    return file.complete() && holds(file.root(), content);
  }

  private static boolean holds(Node root, Map<String, @Nullable Object> content) {
    return root.isNull() ? content.isEmpty() : Data.matches(root, content, node -> true);
  }

  static String newlineOf(String text) {
    return text.contains("\r\n") ? "\r\n" : text.contains("\r") ? "\r" : "\n";
  }

  private static int stepOf(Node root) {
    for (Node value : BlockEntry.isBlock(root) ? Matching.values(root) : List.<Node>of()) {
      if (value instanceof Mapping && BlockEntry.isBlock(value)) {
        return Math.max(1, value.position().column() - root.position().column());
      }
    }
    return DEFAULT_STEP;
  }

  private static boolean isJson(Node root) {
    return root instanceof Mapping mapping
        && mapping.flow()
        && mapping.pairs().stream()
            .allMatch(pair -> pair.key().style() == Scalar.Style.DOUBLE_QUOTED);
  }
}
