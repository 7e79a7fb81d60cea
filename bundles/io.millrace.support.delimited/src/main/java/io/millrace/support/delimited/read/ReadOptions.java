package io.millrace.support.delimited.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.value.NumberStyle;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to read delimited text.
 *
 * @param detectSeparator whether each file's own separator replaces the dialect's
 * @param encoding for a file with no byte-order mark
 * @param skipLines lines to pass over before anything is looked at
 * @param footerLines lines, not counting empty ones, to pass over at the end
 * @param limit the most records to read from all inputs together
 * @param trim whether spaces and tabs around a field, outside its quotes, are dropped
 * @param ragged whether missing fields are nulls and extra ones ignored, instead of a reject
 * @param numberStyles those that a column's numbers may be in, the preferred one first
 */
public record ReadOptions(
    Dialect dialect,
    boolean detectSeparator,
    Charset encoding,
    Header header,
    int skipLines,
    int footerLines,
    long limit,
    boolean trim,
    EmptyAs emptyAs,
    boolean ragged,
    List<NumberStyle> numberStyles,
    int maxRecordBytes) {
  public static final long NO_LIMIT = Long.MAX_VALUE;
  public static final int DEFAULT_MAX_RECORD_MEGABYTES = 16;

  /** What stands above the rows. */
  public enum Header {
    /** A line whose names say which field is which column. */
    NAMES,
    /** A line that is passed over; fields are in the schema's order. */
    IGNORED,
    NONE
  }

  /** What a field with nothing in it means in a string column. */
  public enum EmptyAs {
    /** Null, unless it is quoted or the dialect has no quotes and another way to spell null. */
    AUTO,
    NULLS,
    STRINGS
  }

  /** The defaults of a file, but for the separator, which is the dialect's. */
  public static ReadOptions of(Dialect dialect, Header header) {
    return new ReadOptions(
        dialect,
        false,
        UTF_8,
        header,
        0,
        0,
        NO_LIMIT,
        false,
        EmptyAs.AUTO,
        false,
        NumberStyle.choices(null, null),
        DEFAULT_MAX_RECORD_MEGABYTES << 20);
  }

  /** The same options for another separator, or for each file's own if it is null. */
  public ReadOptions with(@Nullable String separator, Header newHeader) {
    return new ReadOptions(
        separator == null ? dialect : dialect.withSeparator(separator),
        separator == null,
        encoding,
        newHeader,
        skipLines,
        footerLines,
        limit,
        trim,
        emptyAs,
        ragged,
        numberStyles,
        maxRecordBytes);
  }

  public ReadOptions with(EmptyAs newEmptyAs) {
    return new ReadOptions(
        dialect,
        detectSeparator,
        encoding,
        header,
        skipLines,
        footerLines,
        limit,
        trim,
        newEmptyAs,
        ragged,
        numberStyles,
        maxRecordBytes);
  }
}
