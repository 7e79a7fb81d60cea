package io.millrace.migrate.talend.secret;

import io.millrace.api.expression.Reference;
import io.millrace.api.settings.Secret;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes the secrets out of Java: literals that stand where one is due, and those inside literals.
 */
public final class SecretJava {
  /** The calls that take a password, each with the number of arguments before it. */
  private static final Map<String, Integer> LOGINS =
      Map.of(
          "getConnection", 2,
          "login", 1,
          "PasswordAuthentication", 1,
          "UsernamePasswordCredentials", 1,
          "BasicAWSCredentials", 1);

  /** How far back a name can stand from the literal that it is about. */
  private static final int REACH = 120;

  /** An assignment, a comparison, a setter, a key before its value, or a URL's last parameter. */
  private static final Pattern NAMED =
      Pattern.compile(
          "(?:\\b(\\w+)(?:=|\\.equals\\()|\\b(?:set|with)(\\w+)\\(|(?:put|[pP]roperty|[hH]eader|set)\\(\"([\\w.-]+)\",|\\b(\\w+)=\"\\+)$");

  private final Methods methods;
  private final Predicate<String> isSecret;
  private final BinaryOperator<String> other;
  private final StringBuilder result = new StringBuilder();

  /** The code so far, without comments, and with spaces only between words. */
  private final StringBuilder bare = new StringBuilder();

  private final Deque<Call> calls = new ArrayDeque<>();
  private String lastWord = "";

  /** Where the current value starts in {@link #bare}: an argument, or what is assigned. */
  private int valueStart;

  private record Call(String name, int arguments, int outerValueStart) {}

  private SecretJava(Methods methods, Predicate<String> isSecret, BinaryOperator<String> other) {
    this.methods = methods;
    this.isSecret = isSecret;
    this.other = other;
  }

  /**
   * Returns the code without its secrets. Those in comments are masked.
   *
   * @param other gives Java for a secret, from a word for it and its value
   */
  public static String replace(String code, BinaryOperator<String> other) {
    return replace(code, SecretText::isName, other);
  }

  /** The same, by a test of which variables hold secrets. */
  static String replace(String code, Predicate<String> isSecret, BinaryOperator<String> other) {
    Set<String> locals = code.indexOf('"') < 0 ? Set.of() : new Locals(code).secrets(isSecret);
    return replaceLiterals(code, isSecret.or(locals::contains), other);
  }

  /** Makes one literal of those that are added. */
  static String joined(String code) {
    return code.replaceAll("\"\\s*\\+\\s*\"", "");
  }

  /** The same as {@link #replace}, without following values through the code's variables. */
  static String replaceLiterals(
      String code, Predicate<String> isSecret, BinaryOperator<String> other) {
    if (code.indexOf('"') < 0 && code.indexOf('/') < 0) {
      return code;
    }
    SecretJava java = new SecretJava(new Methods(code), isSecret, other);
    for (int at = 0; at < code.length(); ) {
      int end = Reference.endOfToken(code, at);
      boolean assigns =
          code.charAt(at) == '='
              && !code.startsWith("=", end)
              && (at == 0 || "=!<>".indexOf(code.charAt(at - 1)) < 0);
      java.take(code.substring(at, end), code.startsWith(".", end), assigns);
      at = end;
    }
    return java.result.toString();
  }

  /** For a comment or a note, which may quote code. */
  public static String mask(String text) {
    return mask(text, SecretText::isName);
  }

  private static String mask(String text, Predicate<String> isSecret) {
    // A comment inside a comment would be passed over.
    return Stream.of(text.split("(?<=//|/\\*)", -1))
        .map(
            part ->
                part.endsWith("//") || part.endsWith("/*")
                    ? maskQuoted(part, 2, isSecret)
                    : maskQuoted(part, 0, isSecret))
        .collect(Collectors.collectingAndThen(Collectors.joining(), SecretText::mask));
  }

  private static String maskQuoted(String text, int tail, Predicate<String> isSecret) {
    int end = text.length() - tail;
    return replace(text.substring(0, end), isSecret, (word, value) -> '"' + Secret.MASK + '"')
        + text.substring(end);
  }

  /** Whether the text is one literal that could be a secret, rather than a sign or a flag. */
  static boolean couldBeOne(String java) {
    return java.length() > "\"x\"".length()
        && java.startsWith("\"")
        && java.endsWith("\"")
        && Reference.endOfToken(java, 0) == java.length()
        && java.replaceAll("\\\\.", "").chars().anyMatch(Character::isLetterOrDigit);
  }

  private void take(String token, boolean beforeDot, boolean assigns) {
    if (token.startsWith("//") || token.startsWith("/*")) {
      result.append(token, 0, 2).append(mask(token.substring(2), isSecret));
      return;
    }
    result.append(token.startsWith("\"") ? literal(token, beforeDot) : token);
    if (token.equals("(")) {
      calls.push(new Call(lastWord, 0, valueStart));
    } else if (token.equals(")") && !calls.isEmpty()) {
      valueStart = calls.pop().outerValueStart();
    } else if (token.equals(",") && !calls.isEmpty()) {
      Call call = calls.pop();
      calls.push(new Call(call.name(), call.arguments() + 1, call.outerValueStart()));
    }
    if ("(,;{}".contains(token) || assigns) {
      valueStart = bare.length() + 1;
    }
    if (!token.isBlank()) {
      boolean word = Character.isJavaIdentifierPart(token.charAt(0));
      bare.append(word && !lastWord.isEmpty() ? " " : "").append(token);
      lastWord = word ? token : "";
    }
  }

  private String literal(String token, boolean beforeDot) {
    if (!couldBeOne(token)) {
      return token;
    }
    String text = token.substring(1, token.length() - 1);
    String word = due();
    if (word != null) {
      return other.apply(word, text);
    }
    if (!SecretText.holdsOne(text)) {
      return token;
    }
    String joined =
        ('"'
                + SecretText.replace(
                    text, (kind, value) -> "\" + " + other.apply(kind, value) + " + \"")
                + '"')
            .replaceFirst("^\"\" \\+ ", "")
            .replaceFirst(" \\+ \"\"$", "");
    return beforeDot ? "(" + joined + ")" : joined;
  }

  /** A word for the secret that is due next, or null if none is. */
  private @Nullable String due() {
    boolean branch = !bare.isEmpty() && "?:".indexOf(bare.charAt(bare.length() - 1)) >= 0;
    int end = branch ? valueStart : bare.length();
    String before = bare.substring(Math.max(0, end - REACH), end);
    Call call = calls.peek();
    if (call != null
        && before.endsWith(",")
        && LOGINS.getOrDefault(call.name(), 0) == call.arguments()) {
      return "password";
    }
    if (call != null && (before.endsWith(",") || before.endsWith("("))) {
      for (String parameter : methods.parameters(call.name(), call.arguments())) {
        if (isSecret.test(parameter)) {
          return parameter;
        }
      }
    }
    Matcher named = NAMED.matcher(before);
    for (int group = named.find() ? named.groupCount() : 0; group > 0; group--) {
      if (named.group(group) != null && isSecret.test(named.group(group))) {
        return named.group(group);
      }
    }
    return null;
  }
}
