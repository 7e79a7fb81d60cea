package io.millrace.migrate.talend.secret;

import io.millrace.api.expression.Reference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where the values of the variables of one piece of Java go. Namesakes count as one variable. */
final class Locals {
  private static final Pattern ASSIGNED = Pattern.compile("\\b([a-zA-Z_]\\w*+)\\s*+=(?!=)");

  /** What follows a name whose own value is not what the expression gives. */
  private static final Pattern NOT_READ =
      Pattern.compile(
          "\\s*+(?:[=(\\[]|[!+]=|\\.(?!(?:toCharArray|trim|strip|getBytes|toString)\\())");

  private static final Pattern WRAPPED =
      Pattern.compile(
          "(?:new\\s+String|String\\.valueOf)\\((\"MillraceLocal\\d+_\")\\)|\\(String\\)\\s*+");
  private static final Pattern MARK = Pattern.compile("MillraceLocal(\\d+)_");

  private final List<String> reads = new ArrayList<>();

  /** The code with a literal mark for each read, which is taken for a secret where one is due. */
  private final String spelt;

  /** The variables that are given to each name: another variable, a setter or a key. */
  private final Map<String, Set<String>> given = new HashMap<>();

  Locals(String code) {
    spelt = spell(code);
    SecretJava.replaceLiterals(
        spelt,
        name -> true,
        (name, value) -> {
          given.computeIfAbsent(name, unused -> new HashSet<>()).addAll(marked(value));
          return value;
        });
  }

  private String spell(String code) {
    Set<String> assigned =
        Stream.concat(
                ASSIGNED.matcher(code).results().map(one -> one.group(1)),
                new Methods(code).parameters())
            .collect(Collectors.toSet());
    boolean afterType = false;
    Matcher notRead = NOT_READ.matcher(code);
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < code.length() && !assigned.isEmpty(); ) {
      int end = Reference.endOfToken(code, at);
      String token = code.substring(at, end);
      boolean member = code.startsWith(".", at - 1) && !code.startsWith("this.", at - 5);
      if (assigned.contains(token)
          && !member
          && !afterType
          && !notRead.region(end, code.length()).lookingAt()) {
        text.setLength(text.length() - (code.startsWith("this.", at - 5) ? 5 : 0));
        text.append("\"MillraceLocal").append(reads.size()).append("_\"");
        reads.add(token);
      } else if (!token.startsWith("//") && !token.startsWith("/*")) {
        text.append(token);
      }
      if (!token.isBlank()) {
        afterType = Character.isJavaIdentifierPart(token.charAt(0)) || "]>".contains(token);
      }
      at = end;
    }
    return reads.isEmpty() ? "" : SecretJava.joined(WRAPPED.matcher(text).replaceAll("$1"));
  }

  private List<String> marked(String text) {
    return MARK.matcher(text)
        .results()
        .map(mark -> reads.get(Integer.parseInt(mark.group(1))))
        .toList();
  }

  /** The variables whose values reach the place of a secret. */
  Set<String> secrets(Predicate<String> isSecret) {
    Set<String> direct = new HashSet<>();
    SecretJava.replaceLiterals(
        spelt,
        isSecret,
        (word, value) -> {
          direct.addAll(marked(value));
          return value;
        });
    return withSources(direct);
  }

  /** The names that some variable is given to. */
  Set<String> receivers() {
    return given.keySet();
  }

  /** Some names, and the variables whose values reach them. */
  Set<String> withSources(Set<String> names) {
    Set<String> all = new HashSet<>();
    for (Deque<String> open = new ArrayDeque<>(names); !open.isEmpty(); ) {
      String name = open.pop();
      if (all.add(name)) {
        open.addAll(given.getOrDefault(name, Set.of()));
      }
    }
    return all;
  }
}
