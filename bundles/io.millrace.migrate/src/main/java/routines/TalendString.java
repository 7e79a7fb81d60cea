package routines;

import io.millrace.api.Pure;
import java.text.Normalizer;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Talend's further text routines. */
@Pure
public final class TalendString {
  private static final String LETTERS_AND_DIGITS =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

  private TalendString() {}

  public static String getAsciiRandomString(int length) {
    StringBuilder text = new StringBuilder();
    ThreadLocalRandom.current()
        .ints(length, 0, LETTERS_AND_DIGITS.length())
        .forEach(index -> text.append(LETTERS_AND_DIGITS.charAt(index)));
    return text.toString();
  }

  public static @Nullable String replaceSpecialCharForXML(@Nullable String text) {
    return text == null
        ? null
        : text.replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;")
            .replace("'", "&apos;")
            .replace("\"", "&quot;");
  }

  /** Escapes the text, unless it is one CDATA section. */
  public static @Nullable String checkCDATAForXML(@Nullable String text) {
    return text != null && text.startsWith("<![CDATA[") && text.endsWith("]]>")
        ? text
        : replaceSpecialCharForXML(text);
  }

  /**
   * Takes padding off.
   *
   * @param align -1 for text that stands left, 1 for right, and 0 for the middle
   */
  public static @Nullable String talendTrim(@Nullable String text, char padding, int align) {
    if (text == null) {
      return null;
    }
    int start = 0;
    int end = text.length();
    while (align >= 0 && start < end && text.charAt(start) == padding) {
      start++;
    }
    while (align <= 0 && start < end && text.charAt(end - 1) == padding) {
      end--;
    }
    return text.substring(start, end);
  }

  public static @Nullable String removeAccents(@Nullable String text) {
    return text == null
        ? null
        : Normalizer.normalize(text, Normalizer.Form.NFD).replaceAll("\\p{M}", "");
  }
}
