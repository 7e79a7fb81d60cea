package io.millrace.components.formats.binary;

import io.millrace.support.storage.InputFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Some blocks of one file, which an engine's task can read apart from the rest.
 *
 * @param size the file's size when it was divided
 */
record Slice(String file, long size, int from, int to) implements Serializable {
  private static final long MOST_BYTES = 64 << 20;

  /** Slices of different files that follow one another. */
  record Part(List<Slice> slices) implements Serializable {}

  static List<Part> divide(List<InputFile> files, int wanted, ToIntFunction<InputFile> blocksOf) {
    long total = files.stream().mapToLong(file -> Math.max(0, file.size())).sum();
    long bytesPerPart = Math.min(MOST_BYTES, total / wanted + 1);
    List<Part> parts = new ArrayList<>();
    long room = 0;
    for (InputFile file : files) {
      long size = file.size();
      int blocks = size > bytesPerPart ? blocksOf.applyAsInt(file) : 0;
      if (blocks > 1) {
        long count = Math.min(blocks, (size - 1) / bytesPerPart + 1);
        for (long part = 0; part < count; part++) {
          int from = (int) (blocks * part / count);
          int to = (int) (blocks * (part + 1) / count);
          parts.add(new Part(List.of(new Slice(file.name(), size, from, to))));
        }
        room = 0;
      } else {
        if (room <= 0) {
          parts.add(new Part(new ArrayList<>()));
          room = bytesPerPart;
        }
        parts.get(parts.size() - 1).slices.add(new Slice(file.name(), size, 0, Integer.MAX_VALUE));
        room -= size < 0 ? bytesPerPart : size;
      }
    }
    return parts;
  }
}
