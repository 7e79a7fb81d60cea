package io.millrace.runtime;

import io.millrace.support.text.Names;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options of {@code millrace run} and of an exported jar. They are read without a library,
 * which would be most of a small jar and a third of a short run.
 */
public final class RunOptions {
  /** One option, for help texts and shell completion. A flag's {@code argument} is empty. */
  public record Option(String name, String argument, String help) {}

  public static final List<Option> ALL =
      List.of(
          new Option("--set", "NAME=VALUE", "Give a context parameter a value."),
          new Option("--context", "NAME", "Use a named context set."),
          new Option("--context_param", "NAME=VALUE", "Talend's spelling of --set."),
          new Option("--now", "TIME", "The run's instant, such as 2026-03-01T12:00:00."),
          new Option("--report", "FILE", "Write the status and counters as JSON."),
          new Option("--state", "DIR", "Keep history, rejects and positions here."),
          new Option("--threads", "N", "Threads to use. Default: one for each core."),
          new Option("--memory", "SIZE", "Spill rows held beyond this, such as 512m."),
          new Option("--temp", "DIR", "Spill to this folder."),
          new Option("--lib", "JAR", "Add a jar, or an installed library by name, to the job."),
          new Option("--engine", "NAME", "Where the job runs: local, the default, or spark."),
          new Option("--dry-run", "", "Read and transform, but write nothing and run no action."),
          new Option("--resume", "", "Go on with the job's last run, if that did not finish."),
          new Option("--resume-anyway", "", "The same, even if that repeats a change."),
          new Option(JsonLog.OPTION, "", "Print messages as JSON, one object a line."),
          new Option("--progress-file", "FILE", "Append the counters as JSON five times a second."),
          new Option("--quiet", "", "Print the summary only after rejects or a failure."),
          new Option("--debug", "", "Print stack traces."),
          new Option("--help", "", "Show this text."));

  private static final int MOST_THREADS = 1024;

  private final List<String> arguments = new ArrayList<>();
  private final Map<String, String> assignments = new LinkedHashMap<>();
  private final List<String> libraries = new ArrayList<>();
  private final Map<String, String> values = new HashMap<>();

  private RunOptions() {}

  /**
   * Reads a command line.
   *
   * @throws UsageException if it is wrong
   */
  public static RunOptions parse(List<String> words) {
    RunOptions options = new RunOptions();
    Iterator<String> remaining = words.iterator();
    while (remaining.hasNext()) {
      String word = remaining.next();
      if (!word.startsWith("-")) {
        options.arguments.add(word);
        continue;
      }
      int equals = word.indexOf('=');
      Option option = option(equals < 0 ? word : word.substring(0, equals));
      if (option.argument().isEmpty()) {
        if (equals >= 0) {
          throw new UsageException(option.name() + " takes no value");
        }
        options.values.put(option.name(), "");
      } else if (equals >= 0 || remaining.hasNext()) {
        options.take(option, equals >= 0 ? word.substring(equals + 1) : remaining.next());
      } else {
        throw new UsageException(option.name() + " needs " + option.argument() + " after it");
      }
    }
    return options;
  }

  private static Option option(String name) {
    List<String> names = new ArrayList<>();
    for (Option option : ALL) {
      if (option.name().equals(name.equals("-h") ? "--help" : name)) {
        return option;
      }
      names.add(option.name());
    }
    throw new UsageException("unknown option '" + name + "'" + Names.hint(name, names));
  }

  private void take(Option option, String value) {
    if (option.argument().equals("NAME=VALUE")) {
      int equals = value.indexOf('=');
      if (equals < 1) {
        throw new UsageException(option.name() + " needs NAME=VALUE after it");
      }
      assignments.put(value.substring(0, equals), value.substring(equals + 1));
    } else if (option.name().equals("--lib")) {
      libraries.add(value);
    } else {
      values.put(option.name(), value);
    }
  }

  /** Only those that give the job's parameters their values. */
  public RunOptions valuesOnly() {
    RunOptions some = new RunOptions();
    some.assignments.putAll(assignments);
    String set = value("--context");
    if (set != null) {
      some.values.put("--context", set);
    }
    return some;
  }

  public static String help() {
    StringBuilder text = new StringBuilder();
    for (Option option : ALL) {
      text.append(
          String.format("  %-28s%s%n", option.name() + " " + option.argument(), option.help()));
    }
    return text.toString();
  }

  /** The words that are no options. */
  public List<String> arguments() {
    return arguments;
  }

  public Map<String, String> assignments() {
    return assignments;
  }

  public List<String> libraries() {
    return libraries;
  }

  public @Nullable String value(String option) {
    return values.get(option);
  }

  /** Gives an option a value, unless it has one. */
  public void setDefault(String option, String value) {
    values.putIfAbsent(option, value);
  }

  public boolean has(String option) {
    return values.containsKey(option);
  }

  public int threads() {
    String text = value("--threads");
    if (text == null) {
      return Runtime.getRuntime().availableProcessors();
    }
    long threads = wholeNumber(text);
    if (threads < 1 || threads > MOST_THREADS) {
      throw new UsageException("--threads needs a number from 1 to " + MOST_THREADS);
    }
    return (int) threads;
  }

  /** The bytes that components may hold before they spill. */
  public long memory() {
    String text = value("--memory");
    if (text == null) {
      return (long) (Runtime.getRuntime().maxMemory() * 0.55);
    }
    int unit =
        text.isEmpty() ? -1 : "kmg".indexOf(Character.toLowerCase(text.charAt(text.length() - 1)));
    long count = unit < 0 ? -1 : wholeNumber(text.substring(0, text.length() - 1));
    if (count < 1) {
      throw new UsageException("--memory needs a size such as 512m or 4g");
    }
    long bytes = count << (10 * (unit + 1));
    if (bytes > Runtime.getRuntime().maxMemory() * 0.8) {
      throw new UsageException(
          "--memory "
              + text
              + " leaves too little of the Java heap of "
              + (Runtime.getRuntime().maxMemory() >> 20)
              + " MB; lower it, or raise the heap with JAVA_TOOL_OPTIONS=-Xmx...");
    }
    return bytes;
  }

  private static long wholeNumber(String text) {
    try {
      return Integer.parseInt(text);
    } catch (NumberFormatException e) {
      return -1;
    }
  }

  /** The instant of {@code --now}, which without an offset is a time in the given zone. */
  public @Nullable ZonedDateTime now(ZoneId zone) {
    String text = value("--now");
    if (text == null) {
      return null;
    }
    try {
      if (text.length() <= "2026-03-01".length()) {
        return LocalDate.parse(text).atStartOfDay(zone);
      }
      TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parse(text.replace(' ', 'T'));
      return time.isSupported(ChronoField.INSTANT_SECONDS)
          ? Instant.from(time).atZone(zone)
          : LocalDateTime.from(time).atZone(zone);
    } catch (DateTimeException e) {
      throw new UsageException(
          "--now needs a time such as 2026-03-01, 2026-03-01T12:00:00 or 2026-03-01T12:00:00Z");
    }
  }
}
