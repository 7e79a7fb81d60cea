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
    if (plain == null) {
      return null;
    }
    boolean hasDigit = false;
    for (int at = 0; at < plain.length(); at++) {
      char next = plain.charAt(at);
      boolean digit = next >= '0' && next <= '9';
      if (!digit && "+-.eE".indexOf(next) < 0) {
        return null;
      }
      hasDigit |= digit;
    }
    return hasDigit ? plain : null;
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
