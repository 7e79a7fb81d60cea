package io.millrace.ojai.hbase;

import io.millrace.api.JobException;
import io.millrace.ojai.driver.spi.Scan;
import io.millrace.ojai.driver.spi.Storage;
import io.millrace.support.hbase.HBaseFailures;
import io.millrace.support.hbase.HBaseSession;
import io.millrace.support.hbase.HBaseTable;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.hadoop.hbase.TableExistsException;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.CheckAndMutate;
import org.apache.hadoop.hbase.client.CheckAndMutateResult;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Row;
import org.apache.hadoop.hbase.client.Table;
import org.jspecify.annotations.Nullable;
import org.ojai.exceptions.EncodingException;
import org.ojai.exceptions.OjaiException;
import org.ojai.store.exceptions.StoreException;
import org.ojai.store.exceptions.StoreNotFoundException;

/**
 * Stores as HBase tables. Puts wait in a buffer, which any other call on the storage sends first.
 */
final class HBaseStorage implements Storage.Remote {
  private static final int BUFFERED_ROWS = 4_000;
  private static final int BUFFERED_BYTES = 4 << 20;
  private static final int SWAPS_IN_A_REQUEST = 500;

  /** What a cell takes beside its key and value. */
  private static final int CELL_OVERHEAD = 64;

  private final HBaseSession session;
  private final List<Closeable> owned;
  private final int largestCell;

  /** HBase keeps no order within a batch, so only each key's last change is sent. */
  private final Map<String, Map<ByteBuffer, Row>> buffered = new LinkedHashMap<>();

  private int bufferedRows;
  private long bufferedBytes;

  private interface Call<A, R> {
    R on(A argument) throws IOException, InterruptedException;
  }

  HBaseStorage(HBaseSession session, List<Closeable> owned) {
    this.session = session;
    this.owned = owned;
    largestCell = session.largestCell();
  }

  private <R> R onTable(String store, String verb, Call<HBaseTable, R> call) {
    try {
      return call.on(session.table(StoreNames.tableOf(store)));
    } catch (IOException | JobException e) {
      throw failure(store, verb, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new StoreException("interrupted", e);
    }
  }

  private <R> R onRows(String store, String verb, Call<Table, R> call) {
    return onTable(
        store,
        verb,
        table -> {
          try (Table rows = table.open()) {
            return call.on(rows);
          }
        });
  }

  private OjaiException failure(String store, String verb, Exception cause) {
    return HBaseFailures.isMissingTable(cause)
        ? new StoreNotFoundException(store)
        : new StoreException(
            HBaseFailures.of(verb, "the table in " + session, cause).getMessage(), cause);
  }

  @Override
  public List<String> tables() {
    try (Admin admin = session.connection().getAdmin()) {
      return admin.listTableDescriptors().stream()
          .filter(StoreFormat::isStore)
          .map(table -> StoreNames.storeOf(table.getTableName().getNameAsString()))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new StoreException(HBaseFailures.of("list the tables of", session, e).getMessage(), e);
    }
  }

  @Override
  public boolean exists(String store) {
    return onTable(
        store,
        "find",
        table -> {
          boolean exists = table.exists();
          if (exists) {
            StoreFormat.check(table);
          }
          return exists;
        });
  }

  @Override
  public boolean create(String store) {
    return onTable(
        store,
        "create",
        table -> {
          try {
            table.create(StoreFormat.descriptor(table.name()), List.of());
            return true;
          } catch (TableExistsException e) {
            return false;
          }
        });
  }

  @Override
  public boolean drop(String store) {
    flush();
    return exists(store)
        && onTable(
            store,
            "drop",
            table -> {
              table.drop();
              return true;
            });
  }

  @Override
  public void truncate(String store) {
    flush();
    if (!exists(store)) {
      throw new StoreNotFoundException(store);
    }
    onTable(
        store,
        "empty",
        table -> {
          table.truncate();
          return table;
        });
  }

  @Override
  public void checkSize(byte[] key, byte[] value) {
    if (key.length > HBaseTable.LONGEST_KEY) {
      throw new EncodingException(
          "HBase takes an _id of less than " + HBaseTable.LONGEST_KEY + " bytes");
    }
    if ((long) key.length + value.length + CELL_OVERHEAD > largestCell) {
      throw new EncodingException(
          "the document has "
              + value.length
              + " bytes, and hbase.client.keyvalue.maxsize allows "
              + largestCell);
    }
  }

  private static boolean canExist(byte[] key) {
    return key.length <= HBaseTable.LONGEST_KEY;
  }

  @Override
  public byte @Nullable [] get(String store, byte[] key) {
    flush();
    return canExist(key)
        ? StoreFormat.valueOf(onRows(store, "read", rows -> rows.get(StoreFormat.get(key))))
        : null;
  }

  @Override
  public List<byte @Nullable []> getAll(String store, List<byte[]> keys) {
    flush();
    List<byte @Nullable []> values = new ArrayList<>();
    List<Get> gets = keys.stream().map(StoreFormat::get).toList();
    for (Result row : onRows(store, "read", rows -> rows.get(gets))) {
      values.add(StoreFormat.valueOf(row));
    }
    return values;
  }

  @Override
  public synchronized void put(String store, byte[] key, byte @Nullable [] value) {
    if (value != null) {
      checkSize(key, value);
    } else if (!canExist(key)) {
      return;
    }
    buffered
        .computeIfAbsent(store, name -> new LinkedHashMap<>())
        .put(
            ByteBuffer.wrap(key),
            value == null ? StoreFormat.delete(key) : StoreFormat.put(key, value));
    bufferedBytes += key.length + (value == null ? 0 : value.length);
    if (++bufferedRows >= BUFFERED_ROWS || bufferedBytes >= BUFFERED_BYTES) {
      flush();
    }
  }

  @Override
  public boolean swap(
      String store, byte[] key, byte @Nullable [] expected, byte @Nullable [] value) {
    if (value != null) {
      checkSize(key, value);
    }
    flush();
    return onRows(
            store, "write to", rows -> rows.checkAndMutate(StoreFormat.swap(key, expected, value)))
        .isSuccess();
  }

  /**
   * A server takes one request's swaps in turn, each with a sync of its log, so several go at once.
   */
  @Override
  public boolean[] swapAll(String store, List<Swap> swaps) {
    flush();
    boolean[] swapped = new boolean[swaps.size()];
    List<CompletableFuture<?>> requests = new ArrayList<>();
    for (int start = 0; start < swaps.size(); start += SWAPS_IN_A_REQUEST) {
      int first = start;
      List<CheckAndMutate> request =
          swaps.subList(first, Math.min(first + SWAPS_IN_A_REQUEST, swaps.size())).stream()
              .map(swap -> StoreFormat.swap(swap.key(), swap.expected(), swap.value()))
              .toList();
      Runnable send =
          () -> {
            int index = first;
            for (CheckAndMutateResult result :
                onRows(store, "write to", rows -> rows.checkAndMutate(request))) {
              swapped[index++] = result.isSuccess();
            }
          };
      requests.add(
          CompletableFuture.runAsync(send, task -> new Thread(task, "hbase-swap").start()));
    }
    try {
      CompletableFuture.allOf(requests.toArray(CompletableFuture<?>[]::new)).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof OjaiException cause ? cause : e;
    }
    return swapped;
  }

  @Override
  public Scan scan(String store, byte @Nullable [] first, byte @Nullable [] last) {
    flush();
    var range = new org.apache.hadoop.hbase.client.Scan().addFamily(StoreFormat.FAMILY);
    if (first != null) {
      range.withStartRow(shortened(first), canExist(first));
    }
    if (last != null) {
      range.withStopRow(shortened(last), true);
    }
    return new RowScan(
        onRows(store, "read", rows -> rows.getScanner(range)), e -> failure(store, "read", e));
  }

  private static byte[] shortened(byte[] bound) {
    return canExist(bound) ? bound : Arrays.copyOf(bound, HBaseTable.LONGEST_KEY);
  }

  /** What a failed flush held is given up, since its exception has said so. */
  @Override
  public synchronized void flush() {
    try {
      buffered.forEach(
          (store, changes) ->
              onRows(
                  store,
                  "write to",
                  rows -> {
                    Object[] results = new Object[changes.size()];
                    rows.batch(List.copyOf(changes.values()), results);
                    return results;
                  }));
    } catch (OjaiException e) {
      throw new BufferLost(e);
    } finally {
      buffered.clear();
      bufferedRows = 0;
      bufferedBytes = 0;
    }
  }

  @Override
  public void close() {
    try {
      flush();
    } finally {
      closeOwned();
    }
  }

  private void closeOwned() {
    try {
      for (Closeable resource : owned) {
        resource.close();
      }
    } catch (IOException e) {
      throw new StoreException(HBaseFailures.of("leave", session, e).getMessage(), e);
    }
  }
}
