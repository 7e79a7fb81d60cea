package io.millrace.components.formats.excel;

import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a cell's number format says about its number.
 *
 * @param leastDigits for a format such as 00000, which shows the zeros of a postal code
 */
record CellFormat(boolean date, boolean time, boolean duration, int leastDigits) {
  static final CellFormat GENERAL = new CellFormat(false, false, false, 0);

  private static final Pattern DURATION = Pattern.compile("\\[(h+|m+|s+)]");
  private static final Pattern LITERALS =
      Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[[^]]*]|general|e[-+]");

  /** A format that a workbook spells out, or else the built-in one of a number. */
  static CellFormat of(int id, @Nullable String code) {
    if (code == null) {
      // Those from 27 on are East Asian and Thai.
      boolean time = within(id, 18, 21) || within(id, 32, 33) || within(id, 45, 47);
      boolean date =
          within(id, 14, 22) || within(id, 27, 36) || within(id, 50, 58) || within(id, 71, 81);
      return new CellFormat(date && !time, time, id == 46, 0);
    }
    String lower = code.toLowerCase(Locale.ROOT);
    String bare = LITERALS.matcher(lower).replaceAll("").replaceFirst(";.*", "");
    boolean duration = DURATION.matcher(lower).find();
    boolean time = duration || bare.contains("h") || bare.contains("s");
    boolean date = bare.contains("d") || bare.contains("y") || (!time && bare.contains("m"));
    return new CellFormat(date, time, duration, lower.matches("0{2,40}") ? lower.length() : 0);
  }

  private static boolean within(int id, int least, int most) {
    return id >= least && id <= most;
  }
}
