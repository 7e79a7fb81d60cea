package io.millrace.ojai.hbase;

import static java.util.Objects.requireNonNull;

import io.millrace.ojai.driver.spi.Scan;
import java.io.IOException;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.jspecify.annotations.Nullable;
import org.ojai.exceptions.OjaiException;

/** The documents that an HBase scanner finds. */
final class RowScan implements Scan {
  private final ResultScanner scanner;
  private final Function<IOException, OjaiException> failure;
  private Map.@Nullable Entry<byte[], byte[]> next;
  private boolean ended;

  RowScan(ResultScanner scanner, Function<IOException, OjaiException> failure) {
    this.scanner = scanner;
    this.failure = failure;
  }

  @Override
  public boolean hasNext() {
    try {
      if (next == null && !ended) {
        Result row = scanner.next();
        ended = row == null;
        next = row == null ? null : entryOf(row);
      }
    } catch (IOException e) {
      throw failure.apply(e);
    }
    return next != null;
  }

  private static Map.Entry<byte[], byte[]> entryOf(Result row) throws IOException {
    byte[] value = StoreFormat.valueOf(row);
    if (value == null) {
      throw new IOException(
          "it has a row that is no document, so another program has written to it");
    }
    return Map.entry(row.getRow(), value);
  }

  @Override
  public Map.Entry<byte[], byte[]> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    Map.Entry<byte[], byte[]> entry = requireNonNull(next);
    next = null;
    return entry;
  }

  @Override
  public void close() {
    scanner.close();
  }
}
