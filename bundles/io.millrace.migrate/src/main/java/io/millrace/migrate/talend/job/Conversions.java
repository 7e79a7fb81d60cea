package io.millrace.migrate.talend.job;

import io.millrace.migrate.talend.item.Field;

/** Java for the conversions that Talend makes by itself. */
public final class Conversions {
  private Conversions() {}

  /** Makes text or a number of any value. A fraction is cut off, as by a cast. */
  public static String java(String value, Field to) {
    if (to.isText()) {
      return "Objects.toString(" + value + ", null)";
    }
    String number = "toDecimal(" + value + ")";
    return to.jobType().equals("decimal")
        ? number
        : "%1$s == null ? null : %1$s.%2$sValue()".formatted(number, to.jobType());
  }
}
