package io.millrace.migrate.talend.secret;

import static java.lang.Integer.parseInt;
import static java.util.Objects.requireNonNullElse;

import io.millrace.migrate.talend.item.Element;
import io.millrace.migrate.talend.item.Item;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Finds the context parameters and {@code globalMap} keys whose values reach the place of a secret,
 * whatever their names. Items are known by keys of the caller's choice. Threads may add at once.
 */
public final class SecretFlow {
  /** A value that is read, and not just compared. */
  private static final Pattern READ =
      Pattern.compile(
          "(?<!equals\\(|equalsIgnoreCase\\(|== )(?:\\(String\\)\\s*)?"
              + "\\b(?:(?:context\\.getProperty|globalMap\\.get)\\(\"([^\"]+)\"\\)|context\\.(\\w++))"
              + "(?!\\s*(?:[=(]|!=|\\)?\\.equals))");

  private static final Pattern COLUMN =
      Pattern.compile("\\b(?!context\\.)[a-z]\\w*\\.\\w++(?![.(])");
  private static final Pattern MARK = Pattern.compile("MillraceValue(\\d+)_");

  private record Variable(String item, String name) {}

  private final Set<Variable> secrets = ConcurrentHashMap.newKeySet();
  private final Map<Variable, Set<Variable>> sources = new ConcurrentHashMap<>();
  private final Map<String, Set<String>> sharing = new ConcurrentHashMap<>();

  /**
   * Notes where the values of a job or joblet go.
   *
   * @param called gives the items that a node runs or stands for
   */
  public void addProcess(String item, Element process, Function<Element, List<String>> called) {
    for (Element part : process.children()) {
      if (part.name().equals("context")) {
        part.all("contextParameter").forEach(parameter -> addParameter(item, parameter));
        continue;
      }
      List<String> others = called.apply(part);
      if (!part.get("componentName").equals("tRunJob")
          || part.setting("TRANSMIT_WHOLE_CONTEXT").equals("true")) {
        others.forEach(other -> link(sharing, item, other));
      }
      add(item, part, "", others.isEmpty() ? List.of(item) : others);
      String flex = Scrubber.flexCode(part);
      addStatements(item, flex, read(item, flex));
    }
  }

  /** Notes the parameters of a context group that a connection of the repository logs in with. */
  public void addConnection(Element document) {
    document
        .descendants()
        .forEach(
            element ->
                element
                    .attributes()
                    .forEach(
                        (name, value) -> {
                          if (SecretText.isName(name)) {
                            String group = Item.withoutProject(element.get("ContextId"));
                            secrets.addAll(read(group, value));
                          }
                        }));
  }

  private void addParameter(String item, Element parameter) {
    Variable own = new Variable(item, parameter.get("name"));
    String group = Item.withoutProject(parameter.get("repositoryContextId"));
    if (!group.matches("|built-in")) {
      link(sources, own, new Variable(group, own.name));
    }
    if (parameter.get("type").equals("id_Password")) {
      secrets.add(own);
    }
  }

  private static <T> void link(Map<T, Set<T>> links, T one, T other) {
    linksOf(links, one).add(other);
    linksOf(links, other).add(one);
  }

  private static <T> Set<T> linksOf(Map<T, Set<T>> links, T key) {
    return links.computeIfAbsent(key, unused -> ConcurrentHashMap.newKeySet());
  }

  /** The owners are the items whose variables the element's cells may set. */
  private void add(String item, Element element, String cell, List<String> owners) {
    String slot = cell.isEmpty() ? element.get("name") : cell;
    for (String attribute : Scrubber.JAVA) {
      String java = element.get(attribute);
      List<Variable> read = read(item, java);
      if (read.isEmpty()) {
        continue;
      }
      addStatements(item, java, read);
      if (COLUMN.matcher(java).find()) {
        continue;
      }
      if (element.get("field").equals("PASSWORD") || SecretText.isName(slot)) {
        secrets.addAll(read);
      } else if (!cell.isEmpty()) {
        owners.forEach(owner -> linksOf(sources, new Variable(owner, slot)).addAll(read));
      }
    }
    List<String> cells = Scrubber.cellNames(element);
    for (int index = 0; index < cells.size(); index++) {
      add(item, element.children().get(index), cells.get(index), owners);
    }
  }

  private static List<Variable> read(String item, String java) {
    return READ.matcher(java)
        .results()
        .map(one -> new Variable(item, requireNonNullElse(one.group(1), one.group(2))))
        .toList();
  }

  /** Spells each value out as a mark, and sees which of those would be taken for secrets. */
  private void addStatements(String item, String java, List<Variable> read) {
    AtomicInteger count = new AtomicInteger();
    String spelt =
        SecretJava.joined(
            READ.matcher(java)
                .replaceAll(one -> "\"MillraceValue" + count.getAndIncrement() + "_\"")
                .replaceAll("(?<!\\w)\\((\"MillraceValue\\d+_\")\\)", "$1"));
    SecretJava.replace(
        spelt,
        SecretText::isName,
        (word, value) -> {
          secrets.addAll(marked(value, read));
          return value;
        });
    Map<String, List<Variable>> given = new HashMap<>();
    SecretJava.replaceLiterals(
        spelt,
        name -> true,
        (name, value) -> {
          given.computeIfAbsent(name, unused -> new ArrayList<>()).addAll(marked(value, read));
          return value;
        });
    Locals locals = new Locals(spelt);
    Set<String> receivers = new HashSet<>(given.keySet());
    receivers.addAll(locals.receivers());
    for (String receiver : receivers) {
      for (String name : locals.withSources(Set.of(receiver))) {
        linksOf(sources, new Variable(item, receiver)).addAll(given.getOrDefault(name, List.of()));
      }
    }
  }

  private static List<Variable> marked(String text, List<Variable> read) {
    return MARK.matcher(text).results().map(mark -> read.get(parseInt(mark.group(1)))).toList();
  }

  /** Returns the names of the secrets by their item, once all items are added. */
  public Map<String, Set<String>> secrets() {
    Map<String, Set<String>> names = new HashMap<>();
    Deque<Variable> open = new ArrayDeque<>(secrets);
    while (!open.isEmpty()) {
      Variable secret = open.pop();
      if (names.computeIfAbsent(secret.item, item -> new HashSet<>()).add(secret.name)) {
        open.addAll(sources.getOrDefault(secret, Set.of()));
        for (String other : sharing.getOrDefault(secret.item, Set.of())) {
          open.add(new Variable(other, secret.name));
        }
      }
    }
    return names;
  }
}
