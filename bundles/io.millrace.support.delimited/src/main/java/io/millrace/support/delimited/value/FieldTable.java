package io.millrace.support.delimited.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * Records as slices of one array of valid UTF-8, before they have types. Any scanner can fill one
 * for a {@link BatchParser}. Batches keep the text, so it must not change afterwards.
 *
 * @param data the text; parsing is quickest with a few bytes to spare after the last field
 * @param cells for each field, row by row, its start and then its length, or {@link #NULL}
 * @param width the number of fields in a row
 */
@SuppressWarnings("ArrayRecordComponent") // A view of a scanner's arrays, which is never compared.
public record FieldTable(byte[] data, int[] cells, int width, int rows) {
  /** The length of a field that is null. */
  public static final int NULL = -1;

  public int start(int row, int field) {
    return cells[2 * (row * width + field)];
  }

  public int length(int row, int field) {
    return cells[2 * (row * width + field) + 1];
  }

  public @Nullable String text(int row, int field) {
    int length = length(row, field);
    return length == NULL ? null : new String(data, start(row, field), length, UTF_8);
  }
}
