package io.millrace.engine.spark;

import io.millrace.runtime.engine.Workers;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * A task's frames, which it pushes and Spark pulls: on the heap up to a limit, and then on disk.
 */
final class Spool implements Iterator<byte[]> {
  /** Spark's own memory and the driver's, if it is here too, need the rest. */
  private static final double SHARE_OF_HEAP = 0.4;

  private final Path directory;
  private final Deque<byte[]> onHeap = new ArrayDeque<>();
  private long room;
  private @Nullable FileChannel file;
  private long onDisk;

  private Spool(Path directory, long room) {
    this.directory = directory;
    this.room = room;
  }

  /** Runs a task to its end, and returns its frames. */
  static Iterator<byte[]> of(Workers.Task task, int partition, Iterator<?> input) throws Exception {
    TaskContext context = TaskContext.get();
    Path directory = SparkEnv.get().blockManager().diskBlockManager().localDirs()[0].toPath();
    int cores =
        SparkEnv.get()
            .conf()
            .getInt("spark.executor.cores", Runtime.getRuntime().availableProcessors());
    long memory = (long) (Runtime.getRuntime().maxMemory() * SHARE_OF_HEAP / cores);
    Spool spool = new Spool(directory, Math.min(4 << 20, memory / 8));
    context.addTaskCompletionListener((TaskCompletionListener) ended -> spool.close());
    task.run(
        new Workers.Site(partition, context.taskAttemptId(), directory, memory),
        input,
        frame -> {
          context.killTaskIfInterrupted();
          spool.add(frame);
        });
    // The task may have taken these for a fault of its rows, which would then be stored as its
    // result.
    context.killTaskIfInterrupted();
    if (context.fetchFailed().isDefined()) {
      throw context.fetchFailed().get();
    }
    if (spool.file != null) {
      spool.file.position(0);
    }
    return spool;
  }

  private void add(byte[] frame) {
    room -= frame.length;
    if (room >= 0) {
      onHeap.add(frame);
      return;
    }
    try {
      if (file == null) {
        file =
            FileChannel.open(
                Files.createTempFile(directory, "millrace-", ".frames"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
      }
      ByteBuffer[] both = {
        ByteBuffer.allocate(Integer.BYTES).putInt(0, frame.length), ByteBuffer.wrap(frame)
      };
      while (both[1].hasRemaining()) {
        file.write(both);
      }
      onDisk++;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public boolean hasNext() {
    return !onHeap.isEmpty() || onDisk > 0;
  }

  @Override
  public byte[] next() {
    if (!onHeap.isEmpty() || file == null) {
      return onHeap.remove();
    }
    try {
      DataInputStream in = new DataInputStream(Channels.newInputStream(file));
      byte[] frame = new byte[ByteBuffer.wrap(in.readNBytes(Integer.BYTES)).getInt()];
      in.readFully(frame);
      onDisk--;
      return frame;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
