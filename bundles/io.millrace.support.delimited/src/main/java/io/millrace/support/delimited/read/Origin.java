package io.millrace.support.delimited.read;

import io.millrace.api.JobException;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * One reading of an input: its name, and the line at which each chunk starts. Lines are counted by
 * the threads that scan the chunks, which keeps that out of the serial part. A thread that needs a
 * line number sooner counts the earlier chunks itself, so none ever waits.
 */
final class Origin implements ColumnFormat.Place {
  private final String name;
  private final Charset encoding;
  private final Syntax syntax;
  private final Deque<Chunk> uncounted = new ArrayDeque<>();
  private long nextLine = 1;

  Origin(String name, Charset encoding, Syntax syntax) {
    this.name = name;
    this.encoding = encoding;
    this.syntax = syntax;
  }

  String name() {
    return name;
  }

  Charset encoding() {
    return encoding;
  }

  /** Good for line ends only: the separator may yet turn out to be another. */
  Syntax syntax() {
    return syntax;
  }

  @Override
  public JobException failure(long line, String message) {
    return new JobException(name + ":" + line + ": " + message);
  }

  /** Says where a reading starts that is not at the input's start. */
  synchronized void startAt(long line) {
    nextLine = line;
  }

  /** Takes the next chunk of the input. */
  synchronized Chunk add(byte[] data, int start, int end, int spare) {
    Chunk chunk = new Chunk(this, data, start, end, spare);
    if (uncounted.isEmpty()) {
      chunk.firstLine = nextLine;
    }
    uncounted.add(chunk);
    return chunk;
  }

  synchronized void counted(Chunk chunk, int lines) {
    chunk.lines = lines;
    while (!uncounted.isEmpty() && uncounted.element().lines >= 0) {
      nextLine += uncounted.remove().lines;
      if (!uncounted.isEmpty()) {
        uncounted.element().firstLine = nextLine;
      }
    }
  }

  synchronized void count(Chunk chunk) {
    counted(chunk, syntax.countLines(chunk.data, chunk.start, chunk.end));
  }

  synchronized long firstLine(Chunk chunk) {
    while (chunk.firstLine < 0) {
      count(uncounted.element());
    }
    return chunk.firstLine;
  }
}
