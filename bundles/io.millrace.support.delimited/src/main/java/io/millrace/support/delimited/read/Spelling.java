package io.millrace.support.delimited.read;

import io.millrace.api.data.DataType;
import io.millrace.support.delimited.value.FieldParser;
import org.jspecify.annotations.Nullable;

/** One format that a column's values may be in, such as day before month, or a decimal comma. */
interface Spelling {
  /**
   * What a text means in this format, to compare with another's answer; null if it does not fit.
   */
  @Nullable Object meaning(String text);

  /** The format as a user would set it, such as {@code pattern d/M/yyyy}. */
  String setting();

  /** Whether it is what a column is taken to have unless its values say otherwise. */
  boolean isDefault();

  /** Why values in this format cannot be read unless it is set, if they cannot. */
  default @Nullable String objection() {
    return null;
  }

  /** A parser for the format's usual values. */
  FieldParser parser(DataType type);

  /** A parser for all its values, which the summary names as {@link #lenientSetting}. */
  FieldParser lenientParser(DataType type);

  String lenientSetting();
}
