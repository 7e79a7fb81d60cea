package routines;

import io.millrace.api.Pure;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Talend's further text routines. */
@Pure
public final class TalendString {
  private static final String LETTERS_AND_DIGITS =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

  private static final Pattern ACCENTED = Pattern.compile("[À-ÿ]");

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

  /** Only the letters of Latin-1 change, and some of them to a sign that looks alike. */
  public static @Nullable String removeAccents(@Nullable String text) {
    return text == null
        ? null
        : ACCENTED
            .matcher(text)
            .replaceAll(
                found -> {
                  int odd = "Ð×ØÞßð÷øþ".indexOf(found.group());
                  return odd >= 0
                      ? "D*0_Bd/0_".substring(odd, odd + 1)
                      : Normalizer.normalize(found.group(), Normalizer.Form.NFD)
                          .substring(0, 1)
                          .replace("Æ", "AE")
                          .replace("æ", "ae");
                });
  }

  public static String unionString(String separator, @Nullable Object... values) {
    return Arrays.stream(values).map(String::valueOf).collect(Collectors.joining(separator));
  }

  /** Puts the escape before each character that is no letter, digit, underscore or space. */
  public static String addEscapeChars(String text, char escape) {
    return text.replaceAll(
        "[^\\p{L}\\p{Nd}_\\s]", Matcher.quoteReplacement(String.valueOf(escape)) + "$0");
  }
}
