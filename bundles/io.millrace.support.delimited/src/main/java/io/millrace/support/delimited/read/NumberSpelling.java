package io.millrace.support.delimited.read;

import io.millrace.api.data.DataType;
import io.millrace.support.delimited.value.FieldParser;
import io.millrace.support.delimited.value.NumberStyle;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A decimal separator, with the thousands separators that go with it. */
record NumberSpelling(NumberStyle style, boolean isDefault) implements Spelling {
  static List<Spelling> of(List<NumberStyle> styles) {
    List<Spelling> spellings = new ArrayList<>();
    for (NumberStyle style : styles) {
      spellings.add(new NumberSpelling(style, spellings.isEmpty()));
    }
    return spellings;
  }

  /** Whether a text has more than digits and a sign, without which it fits every style alike. */
  static boolean mayTell(byte[] data, int start, int length) {
    for (int at = start; at < start + length; at++) {
      if ((data[at] < '0' || data[at] > '9') && data[at] != '-') {
        return true;
      }
    }
    return false;
  }

  @Override
  public @Nullable Object meaning(String text) {
    String plain = style.toPlain(text);
    return plain != null && isNumber(plain) ? plain : null;
  }

  /**
   * Text that is no number in any style must not decide how the others are read. A ledger's minus
   * at the end is rejected with its row, but still shows the style.
   */
  private static boolean isNumber(String plain) {
    int start = afterSign(plain, 0);
    int at = NumberStyle.digitsEnd(plain, start);
    int digits = at - start;
    if (plain.startsWith(".", at)) {
      int end = NumberStyle.digitsEnd(plain, at + 1);
      digits += end - at - 1;
      at = end;
    }
    if (plain.regionMatches(true, at, "e", 0, 1)) {
      int exponent = afterSign(plain, at + 1);
      int end = NumberStyle.digitsEnd(plain, exponent);
      at = end > exponent ? end : at;
    } else if (plain.startsWith("-", at)) {
      at++;
    }
    return digits > 0 && at == plain.length();
  }

  private static int afterSign(String text, int at) {
    return text.startsWith("-", at) || text.startsWith("+", at) ? at + 1 : at;
  }

  @Override
  public String setting() {
    return "decimalSeparator '" + style.decimalSeparator() + "'";
  }

  @Override
  public FieldParser parser(DataType type) {
    return FieldParser.of(type, null, new NumberStyle(style.decimalSeparator(), ""));
  }

  @Override
  public FieldParser lenientParser(DataType type) {
    return FieldParser.of(type, null, style);
  }

  @Override
  public String lenientSetting() {
    return setting() + " and thousands separators";
  }
}
