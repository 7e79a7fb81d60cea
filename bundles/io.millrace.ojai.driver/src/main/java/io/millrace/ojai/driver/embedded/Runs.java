package io.millrace.ojai.driver.embedded;

import io.millrace.ojai.driver.spi.Entries;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;

/** Sorts any number of entries: as many as memory holds at a time, into a file that has no name. */
final class Runs implements Closeable {
  /** What an entry takes while it is sorted. */
  private static final int INDEX_BYTES = 32;

  private static final int BUFFER_BYTES = 64 << 10;
  private static final int SMALLEST_BUFFER = 4 << 10;

  private final FileChannel file;
  private final long mostBytes;
  private final List<Entries> held = new ArrayList<>();
  private final List<Long> ends = new ArrayList<>();
  private long heldBytes;
  private int heldEntries;
  private long written;

  Runs(Path folder, long mostBytes) throws IOException {
    this.mostBytes = mostBytes;
    // The folder has one writer at a time, and the file is gone when that ends, even by a kill.
    file =
        FileChannel.open(
            folder.resolve("sorting-" + System.nanoTime()),
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
  }

  long size() {
    return written + heldEntries;
  }

  void add(Entries entries) throws IOException {
    held.add(entries);
    heldEntries += entries.size();
    heldBytes += entries.array().length + (long) INDEX_BYTES * entries.size();
    if (heldBytes > mostBytes) {
      writeRun();
    }
  }

  private void writeRun() throws IOException {
    byte[][] blocks = new byte[held.size()][];
    long[] places = new long[heldEntries];
    int[] firsts = new int[held.size() + 1];
    for (int block = 0; block < blocks.length; block++) {
      blocks[block] = held.get(block).array();
      firsts[block + 1] = firsts[block] + held.get(block).size();
      locate(blocks[block], block, places, firsts[block], firsts[block + 1]);
    }
    long[] added = places.clone();
    KeySort.sort(blocks, places);
    ByteBuffer out = ByteBuffer.allocate(BUFFER_BYTES);
    for (long place : places) {
      int block = KeySort.blockOf(place);
      write(
          written + Arrays.binarySearch(added, firsts[block], firsts[block + 1], place),
          blocks[block],
          (int) place,
          out);
    }
    drain(out);
    ends.add(file.position());
    written += heldEntries;
    held.clear();
    heldEntries = 0;
    heldBytes = 0;
  }

  private static void locate(byte[] array, int block, long[] places, int from, int to) {
    for (int index = from, at = 0; index < to; index++, at = Entries.end(array, at)) {
      places[index] = KeySort.place(block, at);
    }
  }

  private void write(long number, byte[] array, int start, ByteBuffer out) throws IOException {
    if (out.remaining() < Long.BYTES) {
      drain(out);
    }
    out.putLong(number);
    for (int at = start, end = Entries.end(array, start); at < end; ) {
      if (!out.hasRemaining()) {
        drain(out);
      }
      int length = Math.min(end - at, out.remaining());
      out.put(array, at, length);
      at += length;
    }
  }

  private void drain(ByteBuffer out) throws IOException {
    for (out.flip(); out.hasRemaining(); ) {
      file.write(out);
    }
    out.clear();
  }

  /** Returns the runs, each at its first entry, with the lowest first. */
  PriorityQueue<Run> read() throws IOException {
    writeRun();
    int bufferBytes =
        (int) Math.max(SMALLEST_BUFFER, Math.min(BUFFER_BYTES, mostBytes / ends.size()));
    PriorityQueue<Run> runs = new PriorityQueue<>();
    long start = 0;
    for (long end : ends) {
      Run run = new Run(file, start, end, bufferBytes);
      if (run.advance()) {
        runs.add(run);
      }
      start = end;
    }
    return runs;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
