package io.millrace.components.jdbc.postgres;

import io.millrace.api.data.Batch;
import io.millrace.api.data.DataType;
import io.millrace.components.jdbc.sql.Cursor;
import io.millrace.components.jdbc.sql.VendorApi;
import java.lang.reflect.Method;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gathers the messages of a binary COPY, one a row, into blocks that any thread can decode. */
final class CopyCursor implements Cursor {
  /** A block is read once for each column, so it should fit a processor's cache with its batch. */
  private static final int BLOCK_BYTES = 256 << 10;

  private final Object copy;
  private final Method readFromCopy;
  private final DataType[] types;
  private int capacity = 1 << 12;
  private int skipped = Wire.HEADER.length;
  private boolean ended;

  CopyCursor(Object copy, Method readFromCopy, DataType[] types) {
    this.copy = copy;
    this.readFromCopy = readFromCopy;
    this.types = types;
  }

  @Override
  public @Nullable Fetched next() throws SQLException {
    Object[] noArguments = {};
    byte[] block = new byte[capacity];
    int[] places = new int[Batch.TARGET_ROWS];
    int size = 0;
    int rows = 0;
    while (!ended && rows < Batch.TARGET_ROWS && size < BLOCK_BYTES) {
      byte[] message = (byte[]) VendorApi.call(readFromCopy, copy, noArguments);
      if (message == null) {
        ended = true;
      } else if (Wire.getShort(message, skipped) >= 0) {
        int length = message.length - skipped;
        if (size + length > block.length) {
          block = Arrays.copyOf(block, Math.max(size + length, 2 * block.length));
        }
        System.arraycopy(message, skipped, block, size, length);
        places[rows++] = size + Short.BYTES;
        size += length;
      }
      skipped = 0;
    }
    capacity = Math.min(BLOCK_BYTES, size) + size / 16;
    return rows == 0 ? null : new BinaryBlock(block, places, rows, types);
  }

  /** A COPY that is cut short ends with its connection. */
  @Override
  public void close() {}
}
