package io.millrace.migrate.cdm;

import static java.util.Objects.requireNonNullElse;

import io.millrace.migrate.Draft;
import io.millrace.migrate.Untranslatable;
import io.millrace.support.text.Template;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One side's settings in a CDM job. It keeps track of those that nobody has asked for. */
final class Inputs {
  /** Values that ask for nothing. */
  private static final Set<String> NEUTRAL = Set.of("", "false", "none", "do_nothing");

  private static final Pattern MACRO =
      Pattern.compile("\\$\\{(?:(?:dateformat|timestamp)\\([^{}]*\\)|([A-Za-z_]\\w*))}");

  private final String prefix;
  private final Draft job;
  private final Map<String, String> values = new LinkedHashMap<>();
  private final Set<String> taken = new HashSet<>();

  /**
   * Reads such as a job's {@code to-config-values}, which may be absent.
   *
   * @param prefix what its usual names start with, which is left out when asking for one
   */
  Inputs(@Nullable Object configValues, String prefix, Draft job) {
    this.prefix = prefix;
    this.job = job;
    for (Object config : list(configValues, "configs")) {
      for (Object input : list(config, "inputs")) {
        if (!(input instanceof Map<?, ?> pair && pair.get("name") instanceof String name)) {
          throw new Untranslatable("one of the inputs has no name");
        }
        if (pair.get("value") != null && values.put(name, "" + pair.get("value")) != null) {
          throw new Untranslatable(name + " is set twice");
        }
      }
    }
    if (configValues instanceof Map<?, ?> fields && fields.get("extended-configs") != null) {
      job.remark("not carried over: the extended-configs of " + prefix.replace(".", ""));
    }
  }

  private static List<?> list(@Nullable Object parent, String key) {
    if (parent == null) {
      return List.of();
    }
    if (parent instanceof Map<?, ?> fields
        && requireNonNullElse(fields.get(key), List.of()) instanceof List<?> items) {
      return items;
    }
    throw new Untranslatable("expected an object with a list named " + key);
  }

  boolean has(String key) {
    return !values.getOrDefault(prefix + key, "").isEmpty();
  }

  /** A value as it stands, or null if it is absent or empty. */
  @Nullable String raw(String key) {
    taken.add(prefix + key);
    return has(key) ? values.get(prefix + key) : null;
  }

  /** A value for a job file. Date macros stay, and CDM's job variables become parameters. */
  @Nullable String text(String key) {
    String value = raw(key);
    if (value == null) {
      return null;
    }
    StringBuilder text = new StringBuilder();
    Matcher macro = MACRO.matcher(value);
    int done = 0;
    for (; macro.find(); done = macro.end()) {
      String variable = macro.group(1);
      text.append(Template.escape(value.substring(done, macro.start())))
          .append(
              variable == null ? macro.group() : job.ask(variable, "CDM's variable " + variable));
    }
    return text + Template.escape(value.substring(done));
  }

  /** The same, or else a parameter that the user must give. */
  String textOrAsk(String key, String what) {
    String text = text(key);
    return text == null ? job.ask(key, what) : text;
  }

  /** One of some words, in lower case. */
  @Nullable String choice(String key, String... choices) {
    String value = raw(key);
    if (value != null && Stream.of(choices).noneMatch(value.strip()::equalsIgnoreCase)) {
      throw new Untranslatable(
          "%s%s is '%s'; Millrace takes %s"
              .formatted(prefix, key, value, String.join(", ", choices)));
    }
    return value == null ? null : value.strip().toLowerCase(Locale.ROOT);
  }

  boolean isOn(String key) {
    return "true".equals(choice(key, "true", "false"));
  }

  /** The parts of a value such as {@code id&name}. */
  List<String> parts(String key) {
    String value = raw(key);
    return value == null ? List.of() : Stream.of(value.split("&")).map(String::strip).toList();
  }

  /** Takes settings that make no difference here. */
  void pass(String... keys) {
    Stream.of(keys).forEach(this::raw);
  }

  /** Names what was not asked for, without the values, which may be secrets. */
  void remarkOnTheRest() {
    values.forEach(
        (name, value) -> {
          if (!taken.contains(name) && !NEUTRAL.contains(value.toLowerCase(Locale.ROOT))) {
            job.remark("not carried over: " + name);
          }
        });
  }
}
