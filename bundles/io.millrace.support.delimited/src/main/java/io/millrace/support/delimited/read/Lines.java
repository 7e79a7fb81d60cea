package io.millrace.support.delimited.read;

import io.millrace.support.delimited.value.Words;

/** Whole lines of UTF-8, which any thread can scan. A word can be read at any of their bytes. */
public final class Lines {
  private static final long LINE_FEEDS = Words.repeat('\n');

  private final Chunk chunk;
  private final Syntax syntax;
  private final Origin origin;

  Lines(Chunk chunk, Syntax syntax, Origin origin) {
    this.chunk = chunk;
    this.syntax = syntax;
    this.origin = origin;
  }

  public byte[] data() {
    return chunk.data;
  }

  public int start() {
    return chunk.start;
  }

  public int end() {
    return chunk.end;
  }

  /** Stops the job if the text had bytes that do not fit its encoding. */
  public void checkEncoding() {
    chunk.checkEncoding(chunk.end);
  }

  /** Where the text of the line ends that holds this position. */
  public int textEnd(int from) {
    for (int at = from; at < chunk.end; at++) {
      while (syntax.usualLineEnds
          && at + Long.BYTES < chunk.end
          && Words.matchesOrBreaks(Words.get(chunk.data, at), LINE_FEEDS, LINE_FEEDS) == 0) {
        at += Long.BYTES;
      }
      if (syntax.lineEndAt(chunk.data, at, chunk.end) > 0) {
        return at;
      }
    }
    return chunk.end;
  }

  /** Where the line starts that follows a {@link #textEnd}. */
  public int after(int textEnd) {
    return textEnd == chunk.end
        ? textEnd
        : textEnd + syntax.lineEndAt(chunk.data, textEnd, chunk.end);
  }

  public boolean isBlank(int from, int to) {
    return syntax.isBlank(chunk.data, from, to);
  }

  /** The number of the first line, from 1. */
  public long firstLine() {
    return origin.firstLine(chunk);
  }

  /** Takes the number of lines from whoever scanned them, so that they are not counted again. */
  public void counted(int lines) {
    origin.counted(chunk, lines);
  }
}
