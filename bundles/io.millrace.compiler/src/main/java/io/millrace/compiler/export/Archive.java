package io.millrace.compiler.export;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The files of a class path entry: a jar, or a folder. */
final class Archive implements Closeable {
  private final Path path;
  private final @Nullable ZipFile zip;

  Archive(Path path) throws IOException {
    this.path = path;
    zip = Files.isDirectory(path) ? null : new ZipFile(path.toFile());
  }

  /** The files' names, with slashes, sorted. */
  List<String> names() throws IOException {
    if (zip != null) {
      return zip.stream()
          .filter(entry -> !entry.isDirectory())
          .map(ZipEntry::getName)
          .sorted()
          .toList();
    }
    try (Stream<Path> files = Files.walk(path)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> path.relativize(file).toString().replace(File.separatorChar, '/'))
          .sorted()
          .toList();
    }
  }

  byte[] read(String name) throws IOException {
    if (zip == null) {
      return Files.readAllBytes(path.resolve(name));
    }
    try (InputStream in = zip.getInputStream(zip.getEntry(name))) {
      return in.readAllBytes();
    }
  }

  @Override
  public void close() throws IOException {
    if (zip != null) {
      zip.close();
    }
  }
}
