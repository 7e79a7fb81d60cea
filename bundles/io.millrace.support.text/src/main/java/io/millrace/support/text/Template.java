package io.millrace.support.text;

import io.millrace.api.data.ValueException;
import io.millrace.api.expression.Reference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A setting's text, split into what stands as it is and the macros that a run expands. */
public record Template(List<Part> parts) {
  /** The name of the macro for the project's folder. */
  public static final String PROJECT = "project";

  private static final String JAVA = "java:";
  private static final int DEEPEST_NESTING = 8;

  /** Text or one macro. */
  public sealed interface Part permits Text, Macro {}

  /** Text that stands as it is. */
  public record Text(String text) implements Part {}

  /** What only a run can give a value. */
  public sealed interface Macro extends Part permits Name, Global, Env, File, Java, TimeMacro {}

  /** <code>${name}</code>: a context parameter, or {@link #PROJECT}. */
  public record Name(String name) implements Macro {}

  /** <code>${ID.NB_LINE}</code>: a counter, the error message, or a column under forEach. */
  public record Global(String component, String name) implements Macro {}

  /** <code>${env:NAME}</code>. */
  public record Env(String name) implements Macro {}

  /** <code>${file:PATH}</code>, whose path may hold macros. */
  public record File(Template path) implements Macro {}

  /** <code>${java:EXPRESSION}</code>. */
  public record Java(String code) implements Macro {}

  /** Gives macros their text. */
  public interface Resolver {
    String resolve(Macro macro);
  }

  /**
   * Splits a text. <code>$${</code> stands for a plain <code>${</code>, and <code>@@{</code> for a
   * plain <code>@{</code>.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Template parse(String text) {
    return parse(text, 0);
  }

  /** Returns the text that parses as exactly this one, with no macro. */
  public static String escape(String text) {
    return text.replace("${", "$${").replace("@{", "@@{");
  }

  private static Template parse(String text, int depth) {
    if (depth > DEEPEST_NESTING) {
      throw new IllegalArgumentException("macros may nest " + DEEPEST_NESTING + " deep at most");
    }
    List<Part> parts = new ArrayList<>();
    StringBuilder plain = new StringBuilder();
    int at = 0;
    while (at < text.length()) {
      boolean loader = text.startsWith("@{", at) && TimeMacro.startsAt(text, at + 2);
      if (text.startsWith("$${", at) || text.startsWith("@@{", at)) {
        plain.append(text, at + 1, at + 3);
        at += 3;
      } else if (loader || text.startsWith("${", at)) {
        int close = closingBrace(text, at);
        addText(parts, plain);
        String body = text.substring(at + 2, close).strip();
        parts.add(loader ? TimeMacro.parse(body) : macro(body, depth));
        at = loader ? afterClosingSign(text, close + 1) : close + 1;
      } else {
        plain.append(text.charAt(at++));
      }
    }
    addText(parts, plain);
    return new Template(List.copyOf(parts));
  }

  private static void addText(List<Part> parts, StringBuilder plain) {
    if (plain.length() > 0) {
      parts.add(new Text(plain.toString()));
      plain.setLength(0);
    }
  }

  private static int closingBrace(String text, int start) {
    boolean java = text.startsWith(JAVA, start + 2);
    int open = 0;
    for (int at = start + 1;
        at < text.length();
        at = java ? Reference.endOfToken(text, at) : at + 1) {
      open += text.charAt(at) == '{' ? 1 : text.charAt(at) == '}' ? -1 : 0;
      if (open == 0) {
        return at;
      }
    }
    throw new IllegalArgumentException(
        "a macro is not closed with '}'; write $${ for a plain ${ and @@{ for a plain @{");
  }

  private static int afterClosingSign(String text, int from) {
    int at = from;
    while (text.startsWith(" ", at)) {
      at++;
    }
    if (!text.startsWith("@", at)) {
      throw new IllegalArgumentException("a macro that starts with '@{' must end with '}@'");
    }
    return at + 1;
  }

  private static Macro macro(String body, int depth) {
    if (TimeMacro.startsAt(body, 0)) {
      return TimeMacro.parse(body);
    }
    if (body.startsWith("env:") && body.length() > "env:".length()) {
      return new Env(body.substring("env:".length()).strip());
    }
    if (body.startsWith("file:") && body.length() > "file:".length()) {
      return new File(parse(body.substring("file:".length()).strip(), depth + 1));
    }
    if (body.startsWith(JAVA) && body.length() > JAVA.length()) {
      return new Java(body.substring(JAVA.length()).strip());
    }
    int dot = body.indexOf('.');
    String name = dot < 0 ? body : body.substring(0, dot);
    if (name.isEmpty() || body.endsWith(".") || name.indexOf(':') >= 0 || name.indexOf('(') >= 0) {
      throw new IllegalArgumentException(
          "'${"
              + body
              + "}' is not a macro; the forms are ${name}, ${ID.NB_LINE}, ${env:NAME}, "
              + "${file:PATH}, ${java:EXPRESSION}, ${dateformat(...)} and ${timestamp(...)}");
    }
    return dot < 0 ? new Name(name) : new Global(name, body.substring(dot + 1));
  }

  /** The macros, those inside a file's path included. */
  public List<Macro> macros() {
    List<Macro> macros = new ArrayList<>();
    for (Part part : parts) {
      if (part instanceof File file) {
        macros.addAll(file.path().macros());
      }
      if (part instanceof Macro macro) {
        macros.add(macro);
      }
    }
    return macros;
  }

  /** Returns the text if it holds no macro. */
  public @Nullable String literal() {
    if (parts.isEmpty()) {
      return "";
    }
    return parts.size() == 1 && parts.get(0) instanceof Text only ? only.text() : null;
  }

  /** Joins the text and the macros' values. A value is never searched for further macros. */
  public String expand(Resolver resolver) {
    StringBuilder expanded = new StringBuilder();
    for (Part part : parts) {
      expanded.append(part instanceof Text text ? text.text() : resolver.resolve((Macro) part));
    }
    return expanded.toString();
  }

  /**
   * Expands SQL, in which no value may change the statement's shape, unless the job's own Java
   * writes the whole statement.
   *
   * @throws IllegalArgumentException if a value is more than a plain identifier or number
   */
  public String expandSql(Resolver resolver) {
    if (parts.size() == 1 && parts.get(0) instanceof Java whole) {
      return resolver.resolve(whole);
    }
    StringBuilder sql = new StringBuilder();
    for (Part part : parts) {
      if (part instanceof Text text) {
        sql.append(text.text());
      } else if (part instanceof TimeMacro time) {
        sql.append(resolver.resolve(time)); // Its shape is the job's own pattern.
      } else {
        String value = plainInSql(resolver.resolve((Macro) part));
        // Two minus signs in a row would start a comment.
        boolean afterMinus = sql.length() > 0 && sql.charAt(sql.length() - 1) == '-';
        sql.append(afterMinus && value.startsWith("-") ? " " : "").append(value);
      }
    }
    return sql.toString();
  }

  private static String plainInSql(String value) {
    if (!value.matches("[\\p{L}\\p{N}_]+(\\.[\\p{L}\\p{N}_]+){0,3}|-[0-9]+(\\.[0-9]+)?")) {
      throw new IllegalArgumentException(
          "a macro in SQL must give a plain identifier or number, and one gives "
              + ValueException.quote(value)
              + "; write :name to bind a context value instead");
    }
    return value;
  }
}
