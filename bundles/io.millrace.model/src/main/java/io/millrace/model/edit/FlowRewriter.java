package io.millrace.model.edit;

import io.millrace.model.yaml.Mapping;
import io.millrace.model.yaml.Node;
import io.millrace.model.yaml.Scalar;
import io.millrace.model.yaml.Sequence;
import io.millrace.model.yaml.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Rewrites what stands in brackets or braces, keeping the text of all that stays. */
final class FlowRewriter {
  private final SourceText source;
  private final String text;
  private final YamlWriter writer;
  private final Predicate<Node> keepable;

  FlowRewriter(SourceText source, YamlWriter writer, Predicate<Node> keepable) {
    this.source = source;
    this.writer = writer;
    this.keepable = keepable;
    text = source.text();
  }

  /** Whether {@link #rewrite} would keep some of the node's text. */
  boolean canEdit(Node node, @Nullable Object data) {
    int start = node.span().start();
    return Matching.isAlike(node, data)
        && (node instanceof Mapping map
            ? map.flow() && text.startsWith("{", start)
            : ((Sequence) node).flow())
        && !Matching.values(node).isEmpty();
  }

  /** Returns what takes the place of the node's text. */
  String rewrite(Node node, @Nullable Object data) {
    if (Data.matches(node, data, keepable)) {
      return text.substring(node.span().start(), node.span().end());
    }
    return canEdit(node, data) ? collection(node, data) : writer.flow(data);
  }

  private String collection(Node node, @Nullable Object data) {
    List<Scalar> keys = Matching.keys(node);
    List<Node> values = Matching.values(node);
    List<? extends Node> firsts = keys.isEmpty() ? values : keys;
    int last = values.size() - 1;
    // What follows each entry: a comma and white space, or for the last what closes the whole.
    List<String> followers = new ArrayList<>();
    for (int old = 0; old <= last; old++) {
      int end = old == last ? node.span().end() : firsts.get(old + 1).span().start();
      followers.add(text.substring(values.get(old).span().end(), end));
    }
    String opening = text.substring(node.span().start(), firsts.get(0).span().start());
    String closing = followers.get(last);
    String separator = usualSeparator(opening, followers, firsts.get(last));
    List<Matching.Wanted> wanted = Matching.of(node, data);
    Set<Integer> kept = wanted.stream().map(Matching.Wanted::old).collect(Collectors.toSet());
    StringBuilder result = new StringBuilder(opening);
    for (int index = 0; index < wanted.size(); index++) {
      Matching.Wanted entry = wanted.get(index);
      int old = entry.old();
      result.append(
          old == Matching.NEW
              ? fresh(entry)
              : changed(keys.isEmpty() ? null : keys.get(old), values.get(old), entry));
      String follower = old == Matching.NEW || old == last ? separator : followers.get(old);
      boolean ends = index == wanted.size() - 1;
      result.append(ends ? commentsOf(follower) : follower);
    }
    for (int old = 0; old < last; old++) {
      result.append(kept.contains(old) ? "" : commentsOf(followers.get(old)));
    }
    return closed(result.toString(), wanted.isEmpty() ? withoutComma(closing) : closing);
  }

  /** A comment must end its line before anything else follows. */
  private String closed(String entries, String closing) {
    boolean breaksLine =
        closing.stripLeading().length() < closing.length() && closing.lines().count() > 1;
    boolean endsLine = entries.stripTrailing().length() < entries.length() && entries.contains("#");
    return endsLine && breaksLine && !closing.contains("#")
        ? entries.stripTrailing() + closing
        : entries + closing;
  }

  private String usualSeparator(String opening, List<String> followers, Node lastEntry) {
    String sample = followers.size() > 1 ? followers.get(followers.size() - 2) : opening;
    if (sample.contains("\n") || sample.contains("\r")) {
      int start = lastEntry.span().start();
      String margin = text.substring(source.lineStart(start), start);
      return "," + writer.newline() + (margin.isBlank() ? margin : " ".repeat(margin.length()));
    }
    return sample.equals(",") ? sample : ", ";
  }

  private static String commentsOf(String follower) {
    return follower.contains("#") ? withoutComma(follower) : "";
  }

  private static String withoutComma(String follower) {
    return follower.replaceFirst("^(\\s*),", "$1");
  }

  private String fresh(Matching.Wanted entry) {
    String key = entry.step() instanceof String name ? writer.key(name, true) + ": " : "";
    return key + writer.flow(entry.data());
  }

  private String changed(@Nullable Scalar key, Node value, Matching.Wanted entry) {
    if (key == null) {
      return rewrite(value, entry.data());
    }
    boolean sameKey = key.text().equals(entry.step());
    boolean empty = value.span().start() == value.span().end();
    if (!sameKey || (empty && entry.data() != null)) {
      return writer.key(entry.step().toString(), true)
          + ": "
          + (empty ? writer.flow(entry.data()) : rewrite(value, entry.data()));
    }
    return text.substring(key.span().start(), value.span().start()) + rewrite(value, entry.data());
  }
}
