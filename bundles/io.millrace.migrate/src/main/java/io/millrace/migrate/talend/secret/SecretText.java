package io.millrace.migrate.talend.secret;

import io.millrace.api.settings.Secret;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises passwords and keys in URLs, SQL, commands, JSON and XML, by what leads up to them. */
public final class SecretText {
  private static final Pattern NAME =
      Pattern.compile(
          "(?i)(passw(or)?d|passphrase|pwd|mdp|secret(_?(access_?)?key)?|token|api_?key|authorization|cookie|(^|_|db|ftp|sql)pass)\\d*(_?(db|ftp|sql))?$");

  private static final String WORD =
      "(?<word>pass(?:w(?:or)?d|phrase)|pwd|secret(?:[_-]?(?:access[_-]?)?key)?|api[_-]?key|(?:access|auth|session)[_-]?token)";
  private static final String BARE = "(?<value>(?:[^\\s&;'\"\\\\]|\\\\\\\\){1,300}+)";
  private static final String SINGLE = "N?'(?<value>(?![ ,)|+])(?:[^'\\n]|''){1,300}+)'";
  private static final String DOUBLE = "\\\\?\"(?<value>(?![ ,)|+])[^\"\\n]{1,300}?)\\\\?\"";

  /** The forms that mean a secret in any text. */
  private static final List<Form> ANYWHERE =
      List.of(
          new Form("password", "://[^/@:;\\s\"]{0,100}:(?<value>[^/;\\s\"]{1,300})@"),
          new Form(
              "password", "(?::thin:|:oci:|sqlplus (?:-\\w+ )?)\\w+/(?<value>[^@\\s\"]{1,300})"),
          new Form("", "(?:^|[?&;])[\\w.]{0,30}?" + WORD + "=" + BARE),
          new Form("", "[?&](?<word>key|token|appid|sig|pass)=(?=[^\\s&]{8})" + BARE),
          new Form("", WORD + "(?:[\"'`\\]]?\\s{0,9}[=:(]\\s{0,9}|\\s{1,9})" + SINGLE),
          new Form("password", "\\b(?:host|dbname|user)=\\S{1,200} password=" + BARE),
          new Form("password", "identified (?:with \\w+ )?by " + SINGLE),
          new Form("password", "identified by " + DOUBLE),
          new Form("password", "identified by (?!password )" + BARE),
          new Form("", WORD + "(?: [^<>]{0,200})?>(?<value>[^<>\\n]{1,300})</"),
          new Form(
              "token",
              "\\b(?:Bearer|Basic) (?=[a-z]{0,40}[^a-z\\s])(?<value>[\\w.~+/=-]{12,4000})"),
          new Form("password", "enc:system\\.encryption\\.key\\.v\\d:(?<value>[\\w+/=]+)"),
          new Form("key", "PRIVATE KEY-----(?<value>[^-\"]{20,9000})"),
          new Form(
              "token",
              "\\b(?<value>(?-i:gh[pousr]_|xox[abp]-|sk_live_|AIza|eyJ[\\w-]{8,900}\\.)[\\w.-]{16,4000})"));

  /** In SQL, these would compare or assign a column. */
  private static final List<Form> OUTSIDE_SQL =
      List.of(
          new Form("", "(?:\\s|--)[\\w.]{0,30}?" + WORD + "=" + BARE),
          new Form("", WORD + "(?:\\\\?\")?\\s{0,9}[=:]\\s{0,9}" + DOUBLE),
          new Form("", "--" + WORD + " (?!-)" + BARE),
          new Form("password", "\\b(?:mysql\\w* [^\\n]{0,300}?(?<= )(?-i:-p)|sshpass -p ?)" + BARE),
          new Form("password", "\\b(?:sqlcmd|bcp) [^\\n]{0,300}?(?-i:-P) ?" + BARE),
          new Form("password", "\\bcurl [^\\n]{0,300}?(?:-u|--user) [^:\\s]{1,100}:" + BARE));

  private static final Pattern SQL =
      Pattern.compile("(?i)(?:^|[\\s(])(?:select|update|where|set|and|on)\\s");

  /** Rules out most texts at a fraction of the forms' cost. */
  private static final Pattern CLUE =
      Pattern.compile(
          "(?i)pass|pwd|secret|key|token|@|identified|bearer|basic|sig=|appid|sql|bcp|curl|gh._|xox|sk_|AIza|eyJ");

  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\?.*|:\\w+|%s|\\$?\\{.*|\\*+|null|true|false");

  /**
   * A secret's place in a text.
   *
   * @param word what kind it is, such as "password"
   */
  record Span(String word, int start, int end) {}

  /** Without a word of its own, the pattern has a group for it. */
  private record Form(String word, Pattern pattern) {
    Form(String word, String regex) {
      this(word, Pattern.compile(regex, Pattern.CASE_INSENSITIVE));
    }
  }

  private SecretText() {}

  /** Whether a variable, column, header or parameter of this name holds a secret. */
  public static boolean isName(String name) {
    return NAME.matcher(name.replace('-', '_').replace('.', '_')).find();
  }

  public static boolean holdsOne(String text) {
    return !find(text).isEmpty();
  }

  /** For comments and notes, which nothing reads. */
  public static String mask(String text) {
    return replace(text, (word, value) -> Secret.MASK);
  }

  /** Puts in each secret's place what a function makes of its word and its value. */
  public static String replace(String text, BinaryOperator<String> other) {
    StringBuilder replaced = new StringBuilder();
    int copied = 0;
    for (Span span : find(text)) {
      replaced
          .append(text, copied, span.start())
          .append(other.apply(span.word(), text.substring(span.start(), span.end())));
      copied = span.end();
    }
    return replaced.append(text, copied, text.length()).toString();
  }

  /** The secrets in order, of which none overlaps another. */
  static List<Span> find(String text) {
    if (!CLUE.matcher(text).find()) {
      return List.of();
    }
    List<Form> forms = new ArrayList<>(ANYWHERE);
    forms.addAll(SQL.matcher(text).find() ? List.of() : OUTSIDE_SQL);
    TreeMap<Integer, Span> spans = new TreeMap<>();
    for (Form form : forms) {
      Matcher found = form.pattern().matcher(text);
      while (found.find()) {
        Span span =
            new Span(
                form.word().isEmpty() ? found.group("word") : form.word(),
                found.start("value"),
                found.end("value"));
        Map.Entry<Integer, Span> before = spans.lowerEntry(span.end());
        if ((before == null || before.getValue().end() <= span.start())
            && !PLACEHOLDER.matcher(found.group("value")).matches()) {
          spans.put(span.start(), span);
        }
      }
    }
    return List.copyOf(spans.values());
  }
}
