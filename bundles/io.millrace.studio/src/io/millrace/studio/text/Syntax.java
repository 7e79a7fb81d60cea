package io.millrace.studio.text;

import io.millrace.studio.ui.Shade;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.swt.custom.StyleRange;

/** Colours a line of text by itself, so that a long file costs no more than a short one. */
public enum Syntax {
  PLAIN("(?!)"),
  YAML(
      "(?<comment>(?:^|(?<=\\s))#.*)"
          + "|(?<name>\\$\\{[^}]*+})"
          + "|(?<string>(?<![\\w'\"])(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+'))"
          + "|(?<keyword>(?<![\\w.-])[\\w.-]++(?=:(?:\\s|$)))"),
  JAVA(
      "(?<comment>//.*|/\\*.*|^\\s*+\\*.*)"
          + "|(?<name>@\\w++)"
          + "|(?<string>\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)')"
          + "|(?<keyword>\\b(?:abstract|boolean|break|byte|case|catch|char|class|continue|default"
          + "|do|double|else|enum|extends|false|final|finally|float|for|if|implements|import"
          + "|instanceof|int|interface|long|new|null|package|private|protected|public|record"
          + "|return|short|static|super|switch|this|throws?|true|try|var|void|while)\\b)");

  private final Pattern tokens;

  Syntax(String tokens) {
    this.tokens = Pattern.compile(tokens);
  }

  public static Syntax of(Path file) {
    String name = file.toString();
    return name.endsWith(".java") ? JAVA : name.endsWith(".yaml") ? YAML : PLAIN;
  }

  List<StyleRange> styles(String line, int lineOffset) {
    List<StyleRange> styles = new ArrayList<>();
    Matcher token = tokens.matcher(line);
    while (token.find()) {
      styles.add(
          new StyleRange(
              lineOffset + token.start(), token.end() - token.start(), shade(token).color(), null));
    }
    return styles;
  }

  private static Shade shade(Matcher token) {
    if (token.start("comment") >= 0) {
      return Shade.MUTED;
    } else if (token.start("name") >= 0) {
      return Shade.VIOLET;
    }
    return token.start("string") >= 0 ? Shade.SUCCESS : Shade.ACCENT;
  }
}
