package io.millrace.model.check;

import io.millrace.api.settings.Secret;
import io.millrace.model.Problem;
import io.millrace.model.plan.LiteralSecret;
import io.millrace.model.plan.Parameter;
import io.millrace.model.yaml.Scalar;
import io.millrace.support.text.Names;
import io.millrace.support.text.UrlPasswords;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Records where a job spells out a secret, and keeps those secrets out of messages. */
public final class SecretFinder {
  /** Masking anything shorter would garble messages without hiding much. */
  private static final int SHORTEST_MASKED = 4;

  /** By the secret's text: one that a parameter hands to a setting counts once. */
  private final Map<String, LiteralSecret> found = new LinkedHashMap<>();

  SecretFinder() {}

  /** Puts something else in place of each password in a URL, and leaves macros as they are. */
  public static String replacePasswords(String url, UnaryOperator<String> replacement) {
    StringBuilder replaced = new StringBuilder(url);
    for (Pattern pattern : UrlPasswords.patterns()) {
      List<MatchResult> matches = pattern.matcher(replaced.toString()).results().toList();
      for (int index = matches.size() - 1; index >= 0; index--) {
        MatchResult match = matches.get(index);
        if (!match.group().contains("${")) {
          replaced.replace(match.start(1), match.end(1), replacement.apply(match.group(1)));
        }
      }
    }
    return replaced.toString();
  }

  /** Whether a driver property or header of this name holds a secret. */
  public static boolean isSecretName(String name) {
    String folded = Names.fold(name).replace(".", "");
    for (String ending : UrlPasswords.SECRET_ENDINGS) {
      if (folded.endsWith(ending)) {
        return true;
      }
    }
    return isAuthorization(name);
  }

  private static boolean isAuthorization(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith("authorization");
  }

  List<LiteralSecret> found() {
    return List.copyOf(found.values());
  }

  void inParameter(Parameter parameter, Scalar stated, String value) {
    String what = "context." + parameter.name();
    if (parameter.secret()) {
      add(stated, what, value);
    } else if (value.contains("://") || value.startsWith("jdbc:")) {
      inUrl(stated, what, value);
    }
  }

  /** A secret that a plain parameter brings into a setting is spelt out all the same. */
  void inSettings(Settings settings, List<ContextValues> contexts) {
    for (Settings.Sensitive sensitive : settings.sensitive) {
      for (ContextValues context : contexts) {
        String value = context.expand(sensitive.node().text());
        if (sensitive.whole() && isAuthorization(sensitive.what())) {
          // A scheme such as Bearer, with nothing after it, gives nothing away.
          add(sensitive.node(), sensitive.what(), value.substring(value.indexOf(' ') + 1));
        } else if (sensitive.whole()) {
          add(sensitive.node(), sensitive.what(), value);
        } else {
          inUrl(sensitive.node(), sensitive.what(), value);
        }
      }
    }
  }

  private void inUrl(Scalar node, String what, String url) {
    for (String password : UrlPasswords.findAll(url)) {
      add(node, what, password);
    }
  }

  private void add(Scalar node, String what, String secret) {
    if (!secret.isEmpty() && ContextValues.isKnown(secret)) {
      found.putIfAbsent(secret, new LiteralSecret(node.position(), what, new Secret(secret)));
    }
  }

  /** A component's own message may quote a setting, and a URL may hold a password. */
  List<Problem> masked(List<Problem> problems) {
    if (problems.isEmpty()) {
      return problems;
    }
    List<String> longestFirst =
        found.keySet().stream()
            .filter(secret -> secret.length() >= SHORTEST_MASKED)
            .sorted(Comparator.comparing(String::length).reversed())
            .toList();
    List<Problem> masked = new ArrayList<>();
    for (Problem problem : problems) {
      String message = problem.message();
      for (String secret : longestFirst) {
        message = message.replace(secret, Secret.MASK);
      }
      for (Pattern pattern : UrlPasswords.patterns()) {
        message =
            pattern
                .matcher(message)
                .replaceAll(
                    url ->
                        Matcher.quoteReplacement(url.group().replace(url.group(1), Secret.MASK)));
      }
      masked.add(new Problem(problem.position(), problem.component(), message));
    }
    return masked;
  }
}
