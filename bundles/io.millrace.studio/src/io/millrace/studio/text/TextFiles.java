package io.millrace.studio.text;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** Reads and writes a project's text files, byte for byte. */
public final class TextFiles {
  private static final int MAX_MEGABYTES = 16;

  private TextFiles() {}

  public static String read(Path file) throws IOException {
    if (Files.size(file) > MAX_MEGABYTES << 20) {
      throw new IOException(
          file + " is larger than the " + MAX_MEGABYTES + " MB that the studio opens.");
    }
    try {
      return Files.readString(file);
    } catch (CharacterCodingException e) {
      throw new IOException(file + " is not UTF-8 text. Save it as UTF-8 with a text editor.", e);
    }
  }

  /** Replaces the file in one step, so that a crash or a full disk leaves the old text whole. */
  public static void write(Path file, String text) throws IOException {
    boolean exists = Files.exists(file);
    Path target = exists ? file.toRealPath() : file.toAbsolutePath();
    if (exists && !Files.isWritable(target)) {
      throw new AccessDeniedException(target.toString());
    }
    Files.createDirectories(target.getParent());
    Path staged = target.resolveSibling("." + UUID.randomUUID() + ".saving");
    try {
      if (exists) {
        Files.copy(target, staged, COPY_ATTRIBUTES);
      }
      Files.writeString(
          staged,
          text,
          StandardOpenOption.CREATE,
          StandardOpenOption.TRUNCATE_EXISTING,
          StandardOpenOption.SYNC);
      Files.move(staged, target, ATOMIC_MOVE, REPLACE_EXISTING);
    } finally {
      Files.deleteIfExists(staged);
    }
  }
}
