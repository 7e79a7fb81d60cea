package io.millrace.support.delimited.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.JobException;

/** Whole records of one input, which any thread can scan. */
final class Chunk {
  final byte[] data;
  final int start;
  final int end;

  /** Where the array is free for the one scanner that makes this chunk's batches. */
  final int spare;

  private final Origin origin;

  /** Both are the origin's to set, and negative until it knows them. */
  long firstLine = -1;

  int lines = -1;

  Chunk(Origin origin, byte[] data, int start, int end, int spare) {
    this.origin = origin;
    this.data = data;
    this.start = start;
    this.end = end;
    this.spare = spare;
  }

  long lineAt(int position) {
    return origin.firstLine(this) + origin.syntax().countLines(data, start, position);
  }

  /** A reason to stop the job, at the line of a position. */
  JobException failure(int position, String message) {
    return origin.failure(lineAt(position), message);
  }

  /** Stops the job if the text had bytes that do not fit its encoding. */
  void checkEncoding(int upTo) {
    int invalid = Utf8.firstInvalid(data, start, upTo);
    if (invalid >= 0) {
      throw failure(
          invalid,
          "the text is not valid "
              + origin.encoding().name()
              + "; set encoding to the file's own"
              + (origin.encoding().equals(UTF_8) ? ", such as windows-1252" : ""));
    }
  }

  /** Stops the job if the record just scanned leaves it unclear where the next one starts. */
  void checkQuotes(RecordScanner scanner) {
    if (scanner.flaw().compareTo(RecordScanner.Flaw.CLOSED_BY_ACCIDENT) >= 0) {
      throw failure(
          scanner.flawAt(),
          "a quote opens a field here and is never closed; mend the file, or set quote to \"\" if"
              + " its fields are not quoted");
    }
  }
}
