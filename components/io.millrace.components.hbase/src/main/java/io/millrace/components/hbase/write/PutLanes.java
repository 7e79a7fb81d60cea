package io.millrace.components.hbase.write;

import io.millrace.support.hbase.HBaseFailures;
import io.millrace.support.hbase.HBaseTable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends rows in groups, on several threads. HBase keeps no order within a group or between groups
 * that are on their way, so a key always takes the same lane, and a group has only its last row.
 */
final class PutLanes implements AutoCloseable {
  /** With a put and a deletion for each, a group stays below the size that servers warn of. */
  private static final int GROUP_ROWS = 2_400;

  private static final int GROUP_BYTES = 2 << 20;

  private final HBaseTable table;
  private final Changes changes;
  private final Lane[] lanes;
  private final ExecutorService threads;
  private final AtomicLong taken = new AtomicLong();
  private volatile boolean started;

  private static final class Lane {
    List<EncodedRow> group = new ArrayList<>();
    int bytes;
    Future<?> sending = CompletableFuture.completedFuture(null);
  }

  PutLanes(HBaseTable table, Changes changes, int count) {
    this.table = table;
    this.changes = changes;
    lanes = Stream.generate(Lane::new).limit(count).toArray(Lane[]::new);
    threads =
        Executors.newFixedThreadPool(
            lanes.length,
            work -> {
              Thread thread = new Thread(work, "hbase-put");
              thread.setDaemon(true);
              return thread;
            });
  }

  void add(EncodedRow row) throws IOException, InterruptedException {
    Lane lane = lanes[Math.floorMod(Arrays.hashCode(row.key()), lanes.length)];
    lane.group.add(row);
    lane.bytes += row.bytes();
    if (lane.group.size() == GROUP_ROWS || lane.bytes >= GROUP_BYTES) {
      start(lane);
    }
  }

  /** Returns once HBase has taken every row so far. */
  void flush() throws IOException, InterruptedException {
    for (Lane lane : lanes) {
      if (!lane.group.isEmpty()) {
        start(lane);
      }
    }
    for (Lane lane : lanes) {
      await(lane);
    }
  }

  /** How many rows HBase has confirmed, in words; null if none was sent. */
  @Nullable String progress() {
    return started ? "has taken at least " + taken.get() + " of this run's rows" : null;
  }

  private void start(Lane lane) throws IOException, InterruptedException {
    if (!started) {
      changes.begin(Stream.of(lanes).mapToLong(each -> each.group.size()).sum());
    }
    await(lane);
    List<EncodedRow> group = lane.group;
    lane.group = new ArrayList<>(group.size());
    lane.bytes = 0;
    started = true;
    lane.sending = threads.submit(() -> send(group));
  }

  private void await(Lane lane) throws InterruptedException {
    try {
      lane.sending.get();
    } catch (ExecutionException e) {
      throw HBaseFailures.of("write to", table, e);
    }
  }

  private long send(List<EncodedRow> group) throws IOException, InterruptedException {
    Map<ByteBuffer, EncodedRow> lastOfKey = new LinkedHashMap<>(2 * group.size());
    for (EncodedRow row : group) {
      lastOfKey.put(ByteBuffer.wrap(row.key()), row);
    }
    changes.send(List.copyOf(lastOfKey.values()));
    return taken.addAndGet(group.size());
  }

  /** Gives up what is on its way. It may be called from any thread. */
  @Override
  public void close() {
    for (Runnable unstarted : threads.shutdownNow()) {
      ((Future<?>) unstarted).cancel(false);
    }
  }
}
