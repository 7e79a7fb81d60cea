package io.millrace.components.core.keys;

import io.millrace.api.JobException;
import io.millrace.api.Memory;
import io.millrace.api.RunContext;
import io.millrace.api.Spill;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** The memory accounts, spill files and threads of a piece of work, which all end when it does. */
public final class Scratch implements Closeable {
  private static final long SMALLEST_BLOCK = 16 << 10;

  /** Several sets of partitions may each hold a block of every run at one time. */
  private static final int BLOCKS_IN_BUDGET = 1024;

  private final RunContext context;
  private final List<Spill> spills = new ArrayList<>();
  private final List<Memory> accounts = new ArrayList<>();

  /** One of several tasks that may run at the same time. */
  public interface Task {
    void run(int index) throws IOException;
  }

  public Scratch(RunContext context) {
    this.context = context;
  }

  public synchronized Memory memory() {
    Memory account = context.memory();
    accounts.add(account);
    return account;
  }

  public synchronized Spill spill(Schema schema) throws IOException {
    Spill spill = context.spill(schema);
    spills.add(spill);
    return spill;
  }

  /** Returns empty runs that share one new file. */
  List<Run> runs(Schema schema, int count) throws IOException {
    long blockBytes;
    try (Memory account = context.memory()) {
      blockBytes =
          Math.max(
              SMALLEST_BLOCK, Math.min(Batch.TARGET_BYTES, account.budget() / BLOCKS_IN_BUDGET));
    }
    Spill file = spill(schema);
    List<Run> runs = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      runs.add(new Run(file, schema, blockBytes));
    }
    return runs;
  }

  /** Runs the tasks 0 to {@code count - 1} on the job's number of threads, and waits for them. */
  public void inParallel(int count, Task task) throws IOException {
    AtomicInteger next = new AtomicInteger();
    Callable<Boolean> share =
        () -> {
          try {
            for (int index = next.getAndIncrement();
                index < count;
                index = next.getAndIncrement()) {
              task.run(index);
            }
            return true;
          } finally {
            next.set(count); // After a failure, the other threads start nothing more.
          }
        };
    ExecutorService threads = Executors.newFixedThreadPool(context.threads());
    try {
      for (Future<Boolean> done :
          threads.invokeAll(Collections.nCopies(context.threads(), share))) {
        done.get();
      }
    } catch (InterruptedException e) {
      next.set(count);
      Thread.currentThread().interrupt();
      throw new JobException("the job was stopped", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException failure) {
        throw failure;
      }
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e);
    } finally {
      threads.shutdown();
    }
  }

  @Override
  public synchronized void close() throws IOException {
    for (Memory account : accounts) {
      account.close();
    }
    accounts.clear();
    while (!spills.isEmpty()) {
      spills.remove(spills.size() - 1).close();
    }
  }
}
