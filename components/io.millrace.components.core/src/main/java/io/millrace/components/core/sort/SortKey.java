package io.millrace.components.core.sort;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One column to sort by.
 *
 * @param column its index
 * @param ignoreCase whether text that differs only in letter case is equal
 * @param locale whose alphabet orders text; null for the order of code points
 */
public record SortKey(
    int column,
    boolean descending,
    boolean nullsFirst,
    boolean ignoreCase,
    @Nullable Locale locale) {

  /** Rising, with nulls last and text by code point. */
  public static SortKey ascending(int column) {
    return new SortKey(column, false, false, false, null);
  }
}
