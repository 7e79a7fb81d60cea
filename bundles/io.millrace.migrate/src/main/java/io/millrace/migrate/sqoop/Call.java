package io.millrace.migrate.sqoop;

import io.millrace.migrate.Untranslatable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Sqoop command line, once it is read.
 *
 * @param flags each with its value, which is empty if it takes none
 * @param properties those of {@code -D}
 * @param rest what follows {@code --} after {@code job}
 */
public record Call(
    Tool tool, Map<Flag, String> flags, Map<String, String> properties, List<String> rest) {
  /**
   * Reads the words after {@code sqoop}, with option files expanded.
   *
   * @throws Untranslatable if they are wrong
   */
  public static Call parse(List<String> words, Consumer<String> notes) {
    if (words.isEmpty()) {
      throw new Untranslatable("name a tool, such as import");
    }
    return new CallReader(Tool.named(words.get(0)), words.subList(1, words.size()), notes).read();
  }

  public boolean has(Flag flag) {
    return flags.containsKey(flag);
  }

  public @Nullable String get(Flag flag) {
    return flags.get(flag);
  }

  public String require(Flag flag) {
    String value = flags.get(flag);
    if (value == null || value.isBlank()) {
      throw new Untranslatable(
          value == null ? "sqoop " + tool + " needs " + flag : flag + " is empty");
    }
    return value;
  }

  /** The parts of a value such as {@code id, name}. */
  public List<String> list(Flag flag) {
    return has(flag) ? Stream.of(require(flag).split(",")).map(String::strip).toList() : List.of();
  }

  /** One of some words, in lower case; or null. */
  @Nullable String choice(Flag flag, String... choices) {
    String value = has(flag) ? require(flag).toLowerCase(Locale.ROOT) : null;
    if (value != null && !List.of(choices).contains(value)) {
      throw new Untranslatable(
          flag + " takes " + String.join(" or ", choices) + ", not '" + value + "'");
    }
    return value;
  }

  void atMostOne(Flag... rivals) {
    List<Flag> given = Stream.of(rivals).filter(this::has).toList();
    if (given.size() > 1) {
      throw new Untranslatable(given.get(0) + " and " + given.get(1) + " do not go together");
    }
  }

  void needs(Flag needed, Flag... dependents) {
    for (Flag dependent : dependents) {
      if (has(dependent) && !has(needed)) {
        throw new Untranslatable(dependent + " needs " + needed);
      }
    }
  }

  /** The same with another value of a flag, or with null, without the flag. */
  public Call with(Flag flag, @Nullable String value) {
    Map<Flag, String> changed = new LinkedHashMap<>(flags);
    changed.compute(flag, (same, old) -> value);
    return new Call(tool, changed, properties, rest);
  }

  /** Words that {@link #parse} makes the same call of. */
  public List<String> words() {
    List<String> words = new ArrayList<>(List.of(tool.toString()));
    properties.forEach((name, value) -> words.add("-D" + name + "=" + value));
    flags.forEach(
        (flag, value) -> {
          boolean quoted = !CallReader.unquoted(value).equals(value);
          words.add(
              flag.argument().isEmpty()
                  ? "" + flag
                  : flag + "=" + (quoted ? '"' + value + '"' : value));
        });
    if (!rest.isEmpty()) {
      words.add("--");
      words.addAll(rest);
    }
    return words;
  }

  /** Shows no password. */
  @Override
  public String toString() {
    return "sqoop " + tool + " " + flags.keySet();
  }
}
