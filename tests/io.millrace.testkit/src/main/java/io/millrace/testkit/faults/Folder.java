package io.millrace.testkit.faults;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** The folder {@code out} of a project, with a target's files. */
public class Folder implements Place {
  private static final int SMALLEST_LIMIT = 1024;

  private final Path path;
  private final String address;

  public Folder(Path project, String address) throws IOException {
    path = Files.createDirectories(project.resolve("out"));
    this.address = address;
  }

  @Override
  public String address() {
    return address;
  }

  /** A target is named {@code t}, with any ending. */
  @Override
  public List<String> leftovers() throws IOException {
    return files().map(File::getName).filter(name -> !name.matches("t(\\..*)?")).toList();
  }

  @Override
  public long fileLimit(Random random) {
    return SMALLEST_LIMIT + random.nextLong(largestFile());
  }

  protected long largestFile() {
    return files().mapToLong(File::length).max().orElseThrow();
  }

  private Stream<File> files() {
    return Stream.of(requireNonNull(path.toFile().listFiles()));
  }
}
