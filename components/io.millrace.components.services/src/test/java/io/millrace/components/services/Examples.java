package io.millrace.components.services;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The reference's examples that need a server. */
public final class Examples {
  private Examples() {}

  public static String of(String type) throws IOException {
    return Files.readString(Path.of("../../docs/components/examples", type + ".job.yaml"));
  }
}
