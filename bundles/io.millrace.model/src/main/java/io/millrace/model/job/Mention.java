package io.millrace.model.job;

import io.millrace.api.expression.Reference;
import io.millrace.support.text.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A place where a text names a parameter, or a value of a component.
 *
 * @param name the parameter, or the component's ID
 * @param member the counter or column; null for a parameter, or if an expression states none
 */
public record Mention(String name, int nameOffset, @Nullable String member, int memberOffset) {
  public static final String CONTEXT = "context";
  public static final String GLOBALS = "globals";

  /** Finds <code>${name}</code> and <code>${ID.MEMBER}</code>, also inside a file's path. */
  public static List<Mention> inMacros(String text) {
    List<Mention> found = new ArrayList<>();
    for (int open = text.indexOf("${"); open >= 0; open = text.indexOf("${", open + 2)) {
      int close = text.indexOf('}', open);
      if (close < 0 || text.startsWith("$", open - 1)) {
        continue;
      }
      String body = text.substring(open + 2, close);
      int start = close - body.stripLeading().length();
      String[] parts = body.strip().split("\\.", 2);
      if (parts[0].indexOf(':') < 0 && parts[0].indexOf('(') < 0) {
        String member = parts.length > 1 ? parts[1] : null;
        found.add(new Mention(parts[0], start, member, start + parts[0].length() + 1));
      }
    }
    return found;
  }

  /** Finds the {@code variable.member} of an expression, passing over those inside macros. */
  public static List<Reference> references(String java) {
    List<Reference> found = new ArrayList<>();
    for (Reference reference : Reference.findAll(java)) {
      int before = reference.start();
      while (before > 0 && java.charAt(before - 1) == ' ') {
        before--;
      }
      if (!java.startsWith("${", before - 2)) {
        found.add(reference);
      }
    }
    return found;
  }

  /** Finds the code of a template's Java macros, by its offset. */
  public static SortedMap<Integer, String> javaMacros(String text) {
    SortedMap<Integer, String> found = new TreeMap<>();
    try {
      int at = 0;
      for (Template.Macro macro : Template.parse(text).macros()) {
        if (macro instanceof Template.Java java) {
          at = text.indexOf(java.code(), text.indexOf("java:", at) + "java:".length());
          found.put(at, java.code());
          at += java.code().length();
        }
      }
    } catch (IllegalArgumentException malformed) {
      // Whoever reads the setting reports it.
    }
    return found;
  }

  /** Reads the {@code ID.MEMBER} of a reference whose variable is {@link #GLOBALS}. */
  public static Mention ofGlobal(String java, Reference global) {
    Reference member = Reference.memberAfter(global.member(), global.start(), java, global.end());
    return new Mention(
        global.member(),
        memberOffset(java, global),
        member == null ? null : member.member(),
        member == null ? global.end() : memberOffset(java, member));
  }

  /** Where the name after a reference's dot, or inside its brackets, starts. */
  public static int memberOffset(String java, Reference reference) {
    return Math.max(
        reference.start(),
        java.lastIndexOf(reference.member(), reference.end() - reference.member().length()));
  }
}
