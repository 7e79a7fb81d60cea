package io.millrace.model.edit;

import io.millrace.model.job.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Writes values in the compact style of job files: keys on lines of their own, but short lists,
 * rows and declarations such as <code>{type: int, default: 3}</code> on one line.
 *
 * <p>A value is a {@code Map}, a {@code Collection}, a {@code Schema} or {@code Column}, a {@link
 * Job.Point}, a {@link Node}, an enum, null, or anything that its {@code toString} spells. Text is
 * written as it is, so one that must not be taken for macros needs {@code Template.escape} first.
 */
public final class YamlWriter {
  private static final int WIDTH = 100;
  private static final int DEFAULT_STEP = 2;

  /**
   * A value as it follows its key or dash.
   *
   * @param head what stands on that same line
   * @param body the whole lines below
   */
  record Spelling(String head, String body) {}

  private final String newline;
  private final int step;
  private final boolean json;
  private final boolean blockScalars;

  /**
   * A writer that matches an existing file.
   *
   * @param step the spaces of one level
   * @param json whether what stands in braces must stay valid JSON
   */
  YamlWriter(String newline, int step, boolean json, boolean blockScalars) {
    this.newline = newline;
    this.step = step;
    this.json = json;
    this.blockScalars = blockScalars;
  }

  /** Writes a whole file, such as a job from nested maps or a schema file from a {@code Schema}. */
  public static String write(@Nullable Object value) {
    YamlWriter writer = new YamlWriter("\n", DEFAULT_STEP, false, true);
    Object data = Data.of(value);
    return isFilled(data) ? writer.lines(data, 0, List.of()) : writer.flow(data) + "\n";
  }

  /** Returns a value as the maps, lists and strings that would be written for it. */
  public static @Nullable Object toData(@Nullable Object value) {
    return Data.of(value);
  }

  /** Writes a value on one line. */
  public static String writeInline(@Nullable Object value) {
    return new YamlWriter("\n", DEFAULT_STEP, false, false).flow(Data.of(value));
  }

  static boolean isFilled(@Nullable Object data) {
    return (data instanceof Map<?, ?> map && !map.isEmpty())
        || (data instanceof List<?> list && !list.isEmpty());
  }

  static List<Object> append(List<Object> path, Object step) {
    List<Object> longer = new ArrayList<>(path);
    longer.add(step);
    return longer;
  }

  String newline() {
    return newline;
  }

  /** The lines of a map's or list's entries. */
  String lines(@Nullable Object data, int indent, List<Object> path) {
    StringBuilder lines = new StringBuilder();
    if (data instanceof Map<?, ?> map) {
      map.forEach((key, value) -> lines.append(entry(value, indent, append(path, key))));
    } else if (data instanceof List<?> list) {
      for (int index = 0; index < list.size(); index++) {
        lines.append(entry(list.get(index), indent, append(path, index)));
      }
    }
    return lines.toString();
  }

  /** The lines of one entry: a key's if its path ends in a name, and else a list item's. */
  String entry(@Nullable Object data, int indent, List<Object> path) {
    String margin = " ".repeat(indent);
    Object last = path.get(path.size() - 1);
    String marker = last instanceof String name ? key(name, false) + ":" : "-";
    Spelling value = spell(data, indent, path);
    if (!value.head().isEmpty()) {
      return margin + marker + " " + value.head() + newline + value.body();
    }
    return last instanceof String || data == null
        ? margin + marker + newline + value.body()
        : margin + "- " + value.body().stripLeading();
  }

  /** Spells the value of an entry whose key or dash stands at the given indent. */
  Spelling spell(@Nullable Object data, int indent, List<Object> path) {
    Object last = path.get(path.size() - 1);
    if (data == null) {
      return new Spelling(last instanceof String ? "" : "null", "");
    }
    if (data instanceof String text) {
      return blockScalars && Quoting.fitsBlock(text)
          ? block(text, indent + step)
          : new Spelling(Quoting.inline(text, false), "");
    }
    if (!isFilled(data) || (last instanceof Integer && data instanceof List<?> && isFlat(data))) {
      return new Spelling(flow(data), "");
    }
    if (suitsOneLine(data, path)) {
      String line = flow(data);
      if (indent + last.toString().length() + ": ".length() + line.length() <= WIDTH) {
        return new Spelling(line, "");
      }
    }
    return new Spelling("", lines(data, indent + (last instanceof String ? step : 2), path));
  }

  String key(String name, boolean inFlow) {
    return inFlow && json ? Quoting.doubleQuoted(name) : Quoting.inline(name, inFlow);
  }

  /** Spells a value that stands in brackets or braces. */
  String flow(@Nullable Object data) {
    if (data instanceof Map<?, ?> map) {
      StringJoiner pairs = new StringJoiner(", ", "{", "}");
      map.forEach((name, value) -> pairs.add(key(name.toString(), true) + ": " + flow(value)));
      return pairs.toString();
    }
    if (data instanceof List<?> list) {
      StringJoiner items = new StringJoiner(", ", "[", "]");
      list.forEach(item -> items.add(flow(item)));
      return items.toString();
    }
    if (data == null) {
      return "null";
    }
    return json ? Quoting.json(data.toString()) : Quoting.inline(data.toString(), true);
  }

  private Spelling block(String text, int indent) {
    StringBuilder body = new StringBuilder();
    text.lines()
        .forEach(
            line -> body.append(line.isEmpty() ? "" : " ".repeat(indent) + line).append(newline));
    return new Spelling(text.endsWith("\n") ? "|" : "|-", body.toString());
  }

  private static boolean suitsOneLine(Object data, List<Object> path) {
    if (!(data instanceof Map<?, ?> map)) {
      return isFlat(data) && ((List<?>) data).stream().noneMatch(YamlWriter::hasLines);
    }
    boolean section = path.size() == 1 && Job.KEYS.contains(path.get(0));
    boolean component = path.size() == 2 && path.get(0).equals("components");
    boolean declaration = map.containsKey("type") || (map.containsKey("url") && path.size() > 2);
    return (path.get(path.size() - 1) instanceof Integer || (declaration && !section && !component))
        && map.values().stream()
            .noneMatch(value -> value instanceof Map<?, ?> || hasLines(value) || !isFlat(value));
  }

  /** Whether it is no list that holds a filled list or map. */
  private static boolean isFlat(@Nullable Object data) {
    return !(data instanceof List<?> list) || list.stream().noneMatch(YamlWriter::isFilled);
  }

  private static boolean hasLines(@Nullable Object data) {
    return data instanceof String text && Quoting.fitsBlock(text);
  }
}
