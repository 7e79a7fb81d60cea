package routines;

import java.nio.charset.Charset;
import java.util.Base64;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The text of one record of an LDIF file, as RFC 2849 has it. */
public final class LdifEntry {
  private static final Pattern PLAIN = Pattern.compile("(?![ :<])[\\x01-\\x7f&&[^\\r\\n]]*(?<! )");

  private final StringBuilder text = new StringBuilder();
  private final int width;
  private final Charset charset;
  private boolean worthWriting;

  /**
   * Starts a record.
   *
   * @param change add, delete, modify, modrdn or none
   */
  public LdifEntry(@Nullable Object dn, String change, int width, String encoding) {
    if (dn == null || dn.toString().isEmpty()) {
      throw new IllegalArgumentException("the first column, which holds the DN, is empty");
    }
    if (width < 2) {
      throw new IllegalArgumentException("lines cannot wrap at " + width);
    }
    this.width = width;
    charset = Charset.forName(encoding);
    attribute("dn", dn.toString());
    if (!change.equals("none")) {
      attribute("changetype", change);
    }
    worthWriting = change.equals("delete");
  }

  /**
   * Adds an attribute, unless its value is null or empty.
   *
   * @param operation what a modification does with it, or null in other records
   * @param separator a regular expression that stands between several values, or null
   */
  public LdifEntry with(
      String name, @Nullable Object value, @Nullable String operation, @Nullable String separator) {
    String all = Objects.toString(value, "");
    if (!all.isEmpty()) {
      worthWriting = true;
      if (operation != null) {
        attribute(operation, name);
      }
      (separator == null ? Stream.of(all) : Pattern.compile(separator).splitAsStream(all))
          .forEach(one -> attribute(name, one));
      text.append(operation == null ? "" : "-\n");
    }
    return this;
  }

  private void attribute(String name, String value) {
    boolean plain = PLAIN.matcher(value).matches();
    if (!plain && !charset.newEncoder().canEncode(value)) {
      throw new IllegalArgumentException(name + " has a character that " + charset + " lacks");
    }
    String line =
        name
            + (plain
                ? ": " + value
                : ":: " + Base64.getEncoder().encodeToString(value.getBytes(charset)));
    for (int at = 0; at < line.length(); ) {
      int end = Math.min(line.length(), at + width - (at == 0 ? 0 : 1));
      text.append(at == 0 ? "" : " ").append(line, at, end).append('\n');
      at = end;
    }
  }

  /** The record and the empty line behind it; nothing if it has no attribute to write. */
  public String text() {
    return worthWriting ? text + "\n" : "";
  }
}
