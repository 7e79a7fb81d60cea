package io.millrace.migrate.sqoop;

import io.millrace.migrate.Untranslatable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Reads flags in all the spellings that Sqoop takes: one hyphen or two, and with = or without. */
final class CallReader {
  private final Tool tool;
  private final Deque<String> words;
  private final Consumer<String> notes;
  private final Map<Flag, String> flags = new LinkedHashMap<>();
  private final Map<String, String> properties = new LinkedHashMap<>();
  private String previous;

  CallReader(Tool tool, List<String> words, Consumer<String> notes) {
    this.tool = tool;
    this.words = new ArrayDeque<>(words);
    this.notes = notes;
    previous = tool.toString();
  }

  Call read() {
    boolean forConnector = false;
    while (!words.isEmpty()) {
      String word = words.remove();
      if (word.equals("--")) {
        if (tool == Tool.JOB) {
          break;
        }
        forConnector = true;
      } else if (!word.matches("(?s)--?[A-Za-z].*")) {
        // It may be the second half of a password.
        throw new Untranslatable(
            (previous.matches("--(password|connect)|-D") ? "a word" : "'" + word + "'")
                + " after "
                + previous
                + " is no flag; put a value that holds spaces in quotes");
      } else if (word.startsWith("-D")) {
        property(word.length() > 2 ? word.substring(2) : value("-D"));
      } else {
        flag(word.replaceFirst("^--?", "").replaceFirst("^m(?=\\d+$)", "m="), forConnector);
      }
    }
    return new Call(tool, flags, properties, List.copyOf(words));
  }

  private void property(String assignment) {
    int equals = assignment.indexOf('=');
    if (equals < 1) {
      throw new Untranslatable("-D needs NAME=VALUE");
    }
    properties.put(assignment.substring(0, equals), assignment.substring(equals + 1));
    previous = "-D";
  }

  private void flag(String word, boolean forConnector) {
    String[] parts = word.split("=", 2);
    String name = parts[0];
    Flag flag = Flag.named(name);
    boolean own = flag != null && Flag.of(tool).contains(flag);
    if (forConnector && !own && !name.equals("debug")) {
      throw new Untranslatable(
          "the connector's flag --" + name + " is not supported; only --schema is");
    }
    if (!own && !OtherFlags.isIdle(name)) {
      throw OtherFlags.refusal(name, tool);
    }
    previous = flag == null ? "--" + name : flag.toString();
    boolean takesValue = flag == null ? OtherFlags.takesValue(name) : !flag.argument().isEmpty();
    if (!takesValue && parts.length > 1) {
      throw new Untranslatable(previous + " takes no value");
    }
    String value = !takesValue ? "" : unquoted(parts.length > 1 ? parts[1] : value(previous));
    String first = flag == null ? null : flags.putIfAbsent(flag, value);
    if (first != null && !first.equals(value)) {
      notes.accept(flag + " is given twice; as in Sqoop, the first counts");
    }
  }

  /** An unset shell variable leaves the next flag in a value's place. */
  private String value(String flag) {
    String next = words.poll();
    String name = next != null && next.startsWith("--") ? next.substring(2) : "";
    if (next == null || Flag.named(name) != null || OtherFlags.isIdle(name)) {
      throw new Untranslatable(flag + " needs a value");
    }
    return next;
  }

  /** Sqoop takes one pair of double quotes off each value. */
  static String unquoted(String value) {
    return value.length() > 1 && value.startsWith("\"") && value.endsWith("\"")
        ? value.substring(1, value.length() - 1)
        : value;
  }
}
