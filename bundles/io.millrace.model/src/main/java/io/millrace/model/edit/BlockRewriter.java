package io.millrace.model.edit;

import io.millrace.model.yaml.Mapping;
import io.millrace.model.yaml.Node;
import io.millrace.model.yaml.Scalar;
import io.millrace.model.yaml.SourceText;
import io.millrace.model.yaml.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites maps and lists whose entries stand on lines of their own, keeping the lines of all that
 * stays. The file must end in a line break.
 */
final class BlockRewriter {
  private final SourceText source;
  private final String text;
  private final YamlWriter writer;
  private final Predicate<Node> keepable;
  private final FlowRewriter flow;

  /** Nodes that are not {@code keepable} are written anew, even if their content stays. */
  BlockRewriter(SourceText source, YamlWriter writer, Predicate<Node> keepable) {
    this.source = source;
    this.writer = writer;
    this.keepable = keepable;
    text = source.text();
    flow = new FlowRewriter(source, writer, keepable);
  }

  /** Returns the whole file with the given content. */
  String file(Node root, Map<String, @Nullable Object> data) {
    Span span = root.span();
    if (root instanceof Mapping mapping && !mapping.flow()) {
      List<BlockEntry> entries = BlockEntry.allOf(root, true);
      return text.substring(0, entries.get(0).leadStart())
          + collection(root, entries, data, List.of())
          + text.substring(entries.get(entries.size() - 1).end());
    }
    if (flow.canEdit(root, data)) {
      return text.substring(0, span.start())
          + flow.rewrite(root, data)
          + text.substring(span.end());
    }
    String rest = text.substring(0, span.start()) + text.substring(span.end());
    return (rest.isBlank() ? "" : rest) + writer.lines(data, 0, List.of());
  }

  /**
   * Returns the lines of a map or list. The comments right above an entry move with it. Empty lines
   * and other comments stay where they are, and so do the comments above an entry that goes.
   */
  private String collection(
      Node node, List<BlockEntry> entries, @Nullable Object data, List<Object> path) {
    List<Matching.Wanted> wanted = Matching.of(node, data);
    Set<Integer> kept = wanted.stream().map(Matching.Wanted::old).collect(Collectors.toSet());
    Deque<String> gaps = new ArrayDeque<>();
    String left = "";
    String gap = "";
    for (int old = 0; old < entries.size(); old++) {
      BlockEntry entry = entries.get(old);
      gap = old == 0 ? "" : text.substring(entries.get(old - 1).end(), entry.leadStart());
      if (kept.contains(old)) {
        gaps.add(gaps.isEmpty() && left.isEmpty() && gap.isBlank() ? "" : left + gap);
        left = "";
      } else if (!(gap + entry.lead()).isBlank()) {
        left += gap + entry.lead();
      }
    }
    String spacing = gap.isBlank() ? gap : "";
    StringBuilder lines = new StringBuilder();
    for (Matching.Wanted next : wanted) {
      List<Object> own = YamlWriter.append(path, next.step());
      if (next.old() == Matching.NEW) {
        lines.append(lines.length() == 0 ? "" : spacing);
        lines.append(writer.entry(next.data(), entries.get(0).indent(), own));
      } else {
        BlockEntry entry = entries.get(next.old());
        lines.append(gaps.remove()).append(entry.lead());
        lines.append(marker(entry, next.step())).append(value(entry, next.data(), own));
      }
    }
    return lines + left;
  }

  /** An entry's line up to and with its colon or dash. */
  private String marker(BlockEntry entry, Object step) {
    Scalar key = entry.key();
    String margin = " ".repeat(entry.indent());
    return key == null || key.text().equals(step)
        ? margin + text.substring(entry.start(), entry.afterMarker())
        : margin + writer.key(step.toString(), false) + ":";
  }

  /** The rest of an entry's lines. */
  private String value(BlockEntry entry, @Nullable Object data, List<Object> path) {
    Node node = entry.value();
    if (Data.matches(node, data, keepable)) {
      return text.substring(entry.afterMarker(), entry.end());
    }
    if (Matching.isAlike(node, data) && BlockEntry.isBlock(node)) {
      return nested(entry, data, path);
    }
    String inPlace = null;
    if (flow.canEdit(node, data)) {
      inPlace = flow.rewrite(node, data);
    } else if (node instanceof Scalar scalar
        && data instanceof String wanted
        && keepable.test(node)) {
      inPlace = WordPatch.of(scalar, wanted);
    }
    if (inPlace != null) {
      return text.substring(entry.afterMarker(), node.span().start())
          + inPlace
          + text.substring(node.span().end(), entry.end());
    }
    return anew(entry, writer.spell(data, entry.indent(), path));
  }

  private String nested(BlockEntry entry, @Nullable Object data, List<Object> path) {
    List<BlockEntry> children = BlockEntry.allOf(entry.value(), false);
    BlockEntry first = children.get(0);
    String lines = collection(entry.value(), children, data, path);
    String after = text.substring(children.get(children.size() - 1).end(), entry.end());
    boolean onSameLine = first.leadStart() <= entry.afterMarker();
    if (!YamlWriter.isFilled(data)) {
      String above =
          onSameLine ? "" : text.substring(source.nextLine(entry.afterMarker()), first.leadStart());
      return anew(entry, new YamlWriter.Spelling(writer.flow(data), above + lines + after));
    }
    return onSameLine
        ? text.substring(entry.afterMarker(), first.start()) + lines.stripLeading() + after
        : text.substring(entry.afterMarker(), first.leadStart()) + lines + after;
  }

  /** Puts a new value after the marker, and keeps the comment that ends the old one's line. */
  private String anew(BlockEntry entry, YamlWriter.Spelling value) {
    Span old = entry.value().span();
    int marker = entry.afterMarker();
    boolean onSameLine = old.start() < source.lineEnd(marker) && old.start() < old.end();
    String space = onSameLine ? text.substring(marker, old.start()) : " ";
    boolean below =
        BlockEntry.isBlock(entry.value())
            || (entry.value() instanceof Scalar scalar
                && scalar.style() == Scalar.Style.BLOCK
                && !old.alias());
    int from = below ? marker : old.end();
    String rest = text.substring(from, source.lineEnd(from));
    int hash = rest.indexOf('#');
    String comment =
        hash < 0 || (onSameLine && BlockEntry.isBlock(entry.value()))
            ? ""
            : rest.substring(rest.substring(0, hash).stripTrailing().length());
    return (value.head().isEmpty() ? "" : space + value.head())
        + comment
        + text.substring(source.lineEnd(from), source.nextLine(from))
        + value.body();
  }
}
