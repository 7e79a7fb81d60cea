package io.millrace.components.hbase.write;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.data.ValueException;
import io.millrace.components.hbase.layout.ShellText;
import io.millrace.support.hbase.HBaseFailures;
import io.millrace.support.hbase.HBaseTable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.jspecify.annotations.Nullable;

/**
 * Finds cells and deletion markers that are stamped in the future, and so hide what is written now.
 * Its scans are cheap, since servers pass over each file whose time range ends earlier.
 */
final class LaterCells {
  /** By default, HBase lets its own servers' clocks differ by as much. */
  private static final Duration CLOCK_SKEW = Duration.ofSeconds(30);

  private final HBaseTable table;
  private final RowCells cells;

  /** The time that a bulk load's cells would get. */
  interface Clock {
    long millis() throws IOException;
  }

  LaterCells(HBaseTable table, RowCells cells) {
    this.table = table;
    this.cells = cells;
  }

  private Scan from(long stamp) throws IOException {
    Scan scan = new Scan().setRaw(true).setCacheBlocks(false).setFilter(new KeyOnlyFilter());
    cells.families().forEach(scan::addFamily);
    return scan.setTimeRange(stamp, Long.MAX_VALUE);
  }

  /** Also true if the table has been written to lately. */
  boolean mayExist() throws IOException {
    return !first(from(System.currentTimeMillis() - CLOCK_SKEW.toMillis())).isEmpty();
  }

  /** The highest stamp among a row's cells that matter, or -1. */
  long newest(byte[] key) throws IOException {
    return newest(first(from(0).withStartRow(key).withStopRow(key, true)));
  }

  private Result first(Scan scan) throws IOException {
    try (Table rows = table.open();
        ResultScanner scanner = rows.getScanner(scan.setOneRowLimit())) {
      return requireNonNullElse(scanner.next(), Result.EMPTY_RESULT);
    }
  }

  private long newest(Result row) {
    return row.isEmpty()
        ? -1
        : Stream.of(row.rawCells())
            .filter(cells::competesWith)
            .mapToLong(Cell::getTimestamp)
            .max()
            .orElse(-1);
  }

  /** Fails unless a stamp that the clock gives afterwards is the newest in all of these rows. */
  void requireNoneIn(SortedRows rows, Clock clock) throws IOException, InterruptedException {
    long start = clock.millis();
    try (Table source = table.open();
        ResultScanner scanner = source.getScanner(from(start))) {
      Result first = scanner.next();
      if (first != null) {
        rows.forEach(
            new SortedRows.Visitor() {
              private @Nullable Result found = first;
              private long now = start;

              @Override
              public void visit(EncodedRow row) throws IOException {
                while (found != null && Arrays.compareUnsigned(found.getRow(), row.key()) < 0) {
                  found = scanner.next();
                }
                long stamp =
                    found != null && Arrays.equals(found.getRow(), row.key()) ? newest(found) : -1;
                // Another program may have written it since the clock was last read.
                now = stamp < now ? now : clock.millis();
                if (stamp >= now) {
                  throw hiding(row.key(), stamp);
                }
              }
            });
      }
    }
  }

  /** A user may have the right to write, and not to read. Any other failure is thrown again. */
  static void excuseDenial(IOException failure, HBaseTable table, Consumer<String> notes)
      throws IOException {
    if (!HBaseFailures.isDenial(failure)) {
      throw failure;
    }
    notes.accept(
        "this user may not read " + table + ", so nothing checks that no later cell hides a row");
  }

  static IOException hiding(byte[] key, long stamp) {
    return new IOException(
        String.format(
            "row %s has a cell or deletion that is stamped in the future (%d, which is %s), so no"
                + " reader would see this change; correct the clock or program that stamped it, and"
                + " then wait, or empty the table",
            ValueException.quote(ShellText.format(key)), stamp, Instant.ofEpochMilli(stamp)));
  }
}
