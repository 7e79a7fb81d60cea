package io.millrace.benchmarks;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * Reads the small files of {@link LoopsSuite}; with "copy", also replaces a copy of each durably.
 */
final class BareFileLoop {
  private BareFileLoop() {}

  public static void main(String[] arguments) throws IOException {
    Path copies = Files.createDirectories(Path.of("bare-copies"));
    try (DirectoryStream<Path> files = Files.newDirectoryStream(Path.of("small-files"))) {
      for (Path file : files) {
        byte[] content = Files.readAllBytes(file);
        if (arguments[0].equals("copy")) {
          Path staged = Files.write(copies.resolve(".staged"), content);
          force(staged);
          Files.move(staged, copies.resolve(file.getFileName()), StandardCopyOption.ATOMIC_MOVE);
          force(copies);
        }
      }
    }
  }

  private static void force(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      channel.force(true);
    }
  }
}
