package io.millrace.model.edit;

import io.millrace.model.yaml.Scalar;
import io.millrace.model.yaml.Span;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Changes single words inside a quoted or long text, so that its quotes and line breaks stay. */
final class WordPatch {
  private static final Pattern TOKEN = Pattern.compile("(\\w+)|\\W");

  private WordPatch() {}

  /** Returns the scalar's text in the file with the words changed, or null if more differs. */
  static @Nullable String of(Scalar scalar, String wanted) {
    Span span = scalar.span();
    String file = span.source().text();
    boolean oneLine = span.source().lineEnd(span.start()) >= span.end();
    if (span.alias() || (scalar.style() == Scalar.Style.PLAIN && oneLine)) {
      return null;
    }
    Matcher before = TOKEN.matcher(scalar.text());
    Matcher after = TOKEN.matcher(wanted);
    StringBuilder patched = new StringBuilder();
    int copied = span.start();
    while (before.find()) {
      if (!after.find()) {
        return null;
      }
      if (!before.group().equals(after.group())) {
        int at = scalar.sourceOffset(before.start());
        if (before.group(1) == null
            || after.group(1) == null
            || !file.startsWith(before.group(), at)) {
          return null;
        }
        patched.append(file, copied, at).append(after.group());
        copied = at + before.group().length();
      }
    }
    return after.find() ? null : patched.append(file, copied, span.end()).toString();
  }
}
