package io.millrace.review.diff;

import io.millrace.review.JobTree;
import io.millrace.review.Redactor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The differences between two values of a {@link JobTree}, in words. */
final class Changes {
  private final Redactor redactor;
  private final List<String> lines = new ArrayList<>();

  private Changes(Redactor redactor) {
    this.redactor = redactor;
  }

  static List<String> between(
      Map<String, @Nullable Object> before,
      Map<String, @Nullable Object> after,
      Redactor redactor) {
    Changes changes = new Changes(redactor);
    changes.inMap("", before, after);
    return changes.lines;
  }

  private void compare(String name, @Nullable Object before, @Nullable Object after) {
    if (before instanceof Map && after instanceof Map) {
      inMap(name, JobTree.map(before), JobTree.map(after));
    } else if (before instanceof List<?> old && after instanceof List<?> now) {
      inList(name, old, now);
    } else if (!Objects.equals(before, after)) {
      inText(name, redactor.value(before), redactor.value(after));
    }
  }

  private void inText(String name, String before, String after) {
    if (before.equals(after)) {
      add(name + ": the secret changed");
    } else if (before.strip().contains("\n") || after.strip().contains("\n")) {
      add(name + " changed:");
      List<String> old = before.lines().toList();
      List<String> now = after.lines().toList();
      int start = commonStart(old, now);
      int end = commonEnd(old, now, start);
      old.subList(start, old.size() - end)
          .forEach(line -> lines.add("  - " + Redactor.oneLine(line)));
      now.subList(start, now.size() - end)
          .forEach(line -> lines.add("  + " + Redactor.oneLine(line)));
    } else {
      add(name + " changed from " + quote(before) + " to " + quote(after));
    }
  }

  private static int commonStart(List<?> before, List<?> after) {
    int count = 0;
    while (count < Math.min(before.size(), after.size())
        && Objects.equals(before.get(count), after.get(count))) {
      count++;
    }
    return count;
  }

  private static int commonEnd(List<?> before, List<?> after, int start) {
    int count = 0;
    while (start + count < Math.min(before.size(), after.size())
        && Objects.equals(
            before.get(before.size() - 1 - count), after.get(after.size() - 1 - count))) {
      count++;
    }
    return count;
  }

  private void inList(String name, List<?> before, List<?> after) {
    List<?> gone = without(before, after);
    List<?> come = without(after, before);
    boolean link = JobTree.LINKS.contains(name);
    if (!link && before.size() == after.size() && (!gone.isEmpty() || before.equals(after))) {
      for (int index = 0; index < before.size(); index++) {
        compare(
            before.size() == 1 ? name : name + "[" + (index + 1) + "]",
            before.get(index),
            after.get(index));
      }
      return;
    }
    gone.forEach(
        item -> add(link ? link(name, item) + " removed" : name + ": " + shown(item) + " removed"));
    come.forEach(
        item -> add(link ? link(name, item) + " added" : name + ": " + shown(item) + " added"));
    if (!without(before, gone).equals(without(after, come))) {
      add(name + " reordered to " + redactor.value(after));
    }
  }

  private static String link(String key, @Nullable Object source) {
    return (key.equals("from") ? "link " : "trigger ") + key + " " + source;
  }

  private static List<?> without(List<?> items, List<?> others) {
    Map<@Nullable Object, Integer> counts = new HashMap<>();
    others.forEach(item -> counts.merge(item, 1, Integer::sum));
    List<@Nullable Object> rest = new ArrayList<>();
    for (Object item : items) {
      if (counts.merge(item, -1, Integer::sum) < 0) {
        rest.add(item);
      }
    }
    return rest;
  }

  private void inMap(
      String path, Map<String, @Nullable Object> before, Map<String, @Nullable Object> after) {
    boolean columns = after instanceof JobTree.Columns;
    String prefix = path.isEmpty() ? "" : path + (columns ? ": column " : ".");
    List<String> old = new ArrayList<>(before.keySet());
    List<String> now = new ArrayList<>(after.keySet());
    for (int index = 0; index < old.size(); index++) {
      String key = old.get(index);
      String other = index < now.size() ? now.get(index) : key;
      if (after.containsKey(key)) {
        compare(prefix + key, before.get(key), after.get(key));
      } else if (columns
          && !before.containsKey(other)
          && Objects.equals(before.get(key), after.get(other))) {
        add(prefix + key + " renamed to " + other);
        old.set(index, other);
      } else if (path.isEmpty() && JobTree.LINKS.contains(key)) {
        compare(key, before.get(key), List.of());
      } else {
        add(prefix + key + " removed; it was " + shown(before.get(key)));
      }
    }
    Set<String> known = new HashSet<>(old);
    for (String key : now) {
      if (!known.contains(key) && path.isEmpty() && JobTree.LINKS.contains(key)) {
        compare(key, List.of(), after.get(key));
      } else if (!known.contains(key)) {
        add(
            prefix
                + key
                + (after instanceof JobTree.Settings ? " set to " : " added: ")
                + shown(after.get(key)));
      }
    }
    old.removeIf(key -> !after.containsKey(key));
    now.removeIf(key -> !known.contains(key));
    if (!(after instanceof JobTree.Settings) && !old.equals(now)) {
      add(path + " reordered to " + String.join(", ", after.keySet()));
    }
  }

  private String shown(@Nullable Object value) {
    return quote(redactor.value(value));
  }

  private static String quote(String text) {
    return "`" + text.stripTrailing().replace("\n", "\\n") + (text.endsWith(" ") ? " `" : "`");
  }

  private void add(String line) {
    lines.add(Redactor.oneLine(line));
  }
}
