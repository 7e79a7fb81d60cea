package io.millrace.model.check;

import io.millrace.model.Problems;
import io.millrace.model.job.Job;
import io.millrace.model.job.Mention;
import io.millrace.model.yaml.Scalar;
import io.millrace.support.text.Names;
import io.millrace.support.text.Template;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The checks of macros that settings and the context have in common. */
final class Macros {
  private Macros() {}

  /**
   * Splits a text; or reports a malformed macro, and returns null.
   *
   * @param secret whether the message must not quote the text
   */
  static @Nullable Template parse(Scalar text, boolean secret, Problems problems) {
    try {
      return Template.parse(text.text());
    } catch (IllegalArgumentException e) {
      problems.add(
          text.position(),
          secret
              ? "this holds a malformed macro; write ${env:NAME}, or $${ for a plain ${"
              : String.valueOf(e.getMessage()));
      return null;
    }
  }

  static void checkParameter(Job job, Scalar text, Mention mention, Problems problems) {
    String name = mention.name();
    if (!name.equals(Template.PROJECT) && !job.contexts().parameters().containsKey(name)) {
      List<String> valid = new ArrayList<>(job.contexts().parameters().keySet());
      valid.add(Template.PROJECT);
      problems.add(text.positionOf(mention.nameOffset()), unknownParameter(name, valid));
    }
  }

  static String unknownParameter(String name, Collection<String> valid) {
    return "there is no context parameter '"
        + name
        + "'"
        + (Names.nearest(name, valid) == null
            ? "; declare it under 'context'"
            : Names.hint(name, valid));
  }
}
