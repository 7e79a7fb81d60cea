package io.millrace.runtime.engine;

import io.millrace.api.data.Schema;
import io.millrace.api.spread.Divisible;
import io.millrace.api.spread.Shareable;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A cluster, as a subjob sees it: it runs tasks and moves their frames, which it cannot read. */
public interface Workers extends AutoCloseable {
  /** How many bits of a frame's key lie below the number of its target. */
  int ORDER_BITS = 43;

  /** For the plan, such as {@code Spark at yarn}. */
  String name();

  /** Why it can run no task; else null. */
  @Nullable String obstacle();

  Shareable.Tasks where();

  /** How many tasks suit it. */
  int tasks() throws Exception;

  /** Returns one partition for each part of some rows, with that part as its only element. */
  Dataset partsOf(Divisible.Whole rows) throws Exception;

  /** Returns one partition for each of some values, with that value as its only element. */
  Dataset of(List<? extends Serializable> parts) throws Exception;

  /** The size of the largest lookup that every task is given whole. */
  long mostSharedBytes();

  /** Makes frames available to every task. */
  Shared share(byte[][] frames) throws Exception;

  /** Ends all tasks, and every wait for one. Any thread may call it. */
  void cancel();

  @Override
  void close();

  /** Partitions that are computed when they are fetched, and again if they are lost. */
  interface Dataset {
    int partitions() throws Exception;

    Dataset map(Task task);

    /** The same frames, stored where they are made until the workers are closed. */
    Dataset kept();

    /** Sends frames to the target in their key, which is their first long, in the keys' order. */
    Dataset shuffled(int targets);

    /** Pairs equally many partitions. Each then has an iterator for this and for each other. */
    Dataset beside(List<Dataset> others);

    /** Returns the engine's own collection of the batches in these frames. */
    Object batches(Schema schema);

    /** Starts computing all partitions. */
    Results fetch() throws Exception;
  }

  /** The frames of a dataset, on their way to the driver. */
  interface Results extends AutoCloseable {
    /** Waits for the next partition, and returns the frames of one attempt at it. */
    Iterator<byte[]> read(int partition) throws Exception;

    @Override
    void close();
  }

  /** Frames that any task can ask for. */
  interface Shared extends Serializable {
    byte[][] frames();
  }

  /** Turns one partition into frames. It may be run again, and only one attempt's frames count. */
  interface Task extends Serializable {
    void run(Site site, Iterator<?> input, Consumer<byte[]> output) throws Exception;
  }

  /**
   * Where a task runs.
   *
   * @param attempt a small number that no other attempt at any task has
   * @param memory the bytes of rows that it may hold
   */
  record Site(int partition, long attempt, Path spillDirectory, long memory) {}
}
