package io.millrace.review.doc;

/** HTML or SVG, in which whatever is filled into a template stays text. */
final class Markup {
  private final StringBuilder text = new StringBuilder();

  /**
   * Adds a line: a template, with a value for each {@code %s}. Only other markup goes in as it is.
   */
  Markup add(String template, Object... values) {
    int copied = 0;
    for (Object value : values) {
      int mark = template.indexOf("%s", copied);
      text.append(template, copied, mark);
      text.append(value instanceof Markup ? value : escape(value.toString()));
      copied = mark + 2;
    }
    text.append(template, copied, template.length()).append('\n');
    return this;
  }

  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int next : text.codePoints().toArray()) {
      boolean forbidden =
          (Character.isISOControl(next) && !Character.isWhitespace(next))
              || (next < ' ' && "\t\n\r".indexOf(next) < 0)
              || Character.getType(next) == Character.SURROGATE
              || next == 0xFFFE
              || next == 0xFFFF;
      if ("<>&\"'".indexOf(next) >= 0) {
        escaped.append("&#").append(next).append(';');
      } else {
        escaped.appendCodePoint(forbidden ? 0xFFFD : next);
      }
    }
    return escaped.toString();
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
