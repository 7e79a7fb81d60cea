package io.millrace.support.delimited.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.JobException;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Cuts delimited inputs into parts for an engine's tasks. */
final class Division {
  private static final long MOST_BYTES = 64 << 20;

  /** Stretches that follow one another. */
  record Part(List<Stretch> stretches) implements Serializable {}

  interface Opener {
    OpenInput open(TextInput input) throws IOException;
  }

  private final List<Part> parts = new ArrayList<>();
  private final long bytesPerPart;
  private List<Stretch> stretches = new ArrayList<>();
  private long bytes;

  private Division(long bytesPerPart) {
    this.bytesPerPart = bytesPerPart;
  }

  static List<Part> of(List<? extends TextInput> inputs, int wanted, Opener opener)
      throws IOException {
    long total = inputs.stream().mapToLong(input -> Math.max(0, input.size())).sum();
    Division division = new Division(Math.min(MOST_BYTES, total / wanted + 1));
    for (TextInput input : inputs) {
      if (input.size() <= division.bytesPerPart || !division.cut(input, opener)) {
        division.add(Stretch.allOf(input), input.size() < 0 ? division.bytesPerPart : input.size());
      }
    }
    if (!division.stretches.isEmpty()) {
      division.parts.add(new Part(division.stretches));
    }
    return division.parts;
  }

  /** Only reading from the start tells a line break in quotes from one between records. */
  private boolean cut(TextInput input, Opener opener) {
    List<Stretch> found = new ArrayList<>();
    try (OpenInput open = opener.open(input)) {
      Chunker chunker = open.chunker();
      if (!chunker.origin().encoding().equals(UTF_8)) {
        return false; // A task could not skip to its text without decoding all before it.
      }
      long from = chunker.offset();
      long to = from;
      long line = -1;
      for (Chunk chunk = open.next(); chunk != null; chunk = open.next()) {
        line = line < 0 ? chunker.origin().firstLine(chunk) : line;
        chunker.origin().count(chunk);
        to += chunk.end - chunk.start;
        if (to - from >= bytesPerPart) {
          found.add(new Stretch(input.name(), input.size(), from, to, line));
          from = to;
          line = -1;
        }
      }
      if (to > from) {
        found.add(new Stretch(input.name(), input.size(), from, to, line));
      }
    } catch (IOException | JobException e) {
      return false; // The task that reads it whole meets the same fault, after any earlier one.
    }
    found.forEach(stretch -> add(stretch, stretch.to() - stretch.from()));
    return !found.isEmpty();
  }

  private void add(Stretch stretch, long size) {
    stretches.add(stretch);
    bytes += size;
    if (bytes >= bytesPerPart) {
      parts.add(new Part(stretches));
      stretches = new ArrayList<>();
      bytes = 0;
    }
  }
}
