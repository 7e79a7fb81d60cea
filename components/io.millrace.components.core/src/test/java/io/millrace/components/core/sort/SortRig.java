package io.millrace.components.core.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.Memory;
import io.millrace.api.Output;
import io.millrace.api.RunContext;
import io.millrace.api.Spill;
import io.millrace.api.Splits;
import io.millrace.api.Transform;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.runtime.spill.SpillFile;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs a sorter as a job would, on a budget that may be far smaller than a job's. */
final class SortRig implements Memory {
  private final long budget;
  private final int threads;
  private final AtomicLong reserved = new AtomicLong();
  private final AtomicLong peak = new AtomicLong();
  private final List<Spill> spills = new CopyOnWriteArrayList<>();

  SortRig(long budget, int threads) {
    this.budget = budget;
    this.threads = threads;
  }

  /** Deals the batches out to the workers at random, and reads the splits on several threads. */
  List<Object[]> sort(Schema schema, List<Batch> batches, List<SortKey> keys, Random random)
      throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try (ExternalSorter sorter = new ExternalSorter(context(), schema, keys)) {
      List<Transform.Worker> workers = Stream.generate(sorter::worker).limit(threads).toList();
      long position = 0;
      for (Batch batch : batches) {
        workers.get(random.nextInt(threads)).accept(batch, position);
        position += batch.size() + ((long) random.nextInt(2) << 32);
      }
      for (Transform.Worker worker : workers) {
        worker.end();
      }
      Splits splits = sorter.finish();
      List<Future<List<Object[]>>> pieces = new ArrayList<>();
      for (Splits.Split split = splits.next(); split != null; split = splits.next()) {
        pieces.add(pool.submit(reading(split)));
      }
      List<Object[]> sorted = new ArrayList<>();
      for (Future<List<Object[]>> piece : pieces) {
        sorted.addAll(piece.get());
      }
      return sorted;
    } finally {
      pool.shutdown();
    }
  }

  private static Callable<List<Object[]>> reading(Splits.Split split) {
    List<Object[]> rows = new ArrayList<>();
    Output output =
        fake(
            Output.class,
            (proxy, method, arguments) -> {
              Batch batch = (Batch) arguments[arguments.length - 1];
              IntStream.range(0, batch.size()).mapToObj(batch::row).forEach(rows::add);
              return null;
            });
    return () -> {
      split.read(output);
      return rows;
    };
  }

  private RunContext context() {
    return fake(
        RunContext.class,
        (proxy, method, arguments) ->
            switch (method.getName()) {
              case "memory" -> this;
              case "threads" -> threads;
              case "spill" -> spill((Schema) arguments[0]);
              default -> throw new UnsupportedOperationException(method.getName());
            });
  }

  private Spill spill(Schema schema) {
    Spill spill = SpillFile.create(Path.of(System.getProperty("java.io.tmpdir")), schema);
    spills.add(spill);
    return spill;
  }

  private static <T> T fake(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  /** The files that were made: one for the runs, and one for each further pass. */
  List<Spill> spills() {
    return spills;
  }

  long peak() {
    return peak.get();
  }

  @Override
  public long budget() {
    return budget;
  }

  @Override
  public long reserved() {
    return reserved.get();
  }

  @Override
  public synchronized boolean tryReserve(long bytes) {
    boolean granted = reserved() + bytes <= budget;
    reserve(granted ? bytes : 0);
    return granted;
  }

  @Override
  public void reserve(long bytes) {
    peak.accumulateAndGet(reserved.addAndGet(bytes), Math::max);
  }

  @Override
  public void release(long bytes) {
    assertThat(reserved.addAndGet(-bytes)).isNotNegative();
  }

  @Override
  public void close() {
    reserved.set(0);
  }
}
