package io.millrace.runtime.flow;

import com.fasterxml.jackson.core.JsonGenerator;
import io.millrace.api.data.Batch;
import io.millrace.runtime.state.Run;
import io.millrace.runtime.state.StateDirectory;
import io.millrace.support.text.Json;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** The rejects of one component that no link takes, one JSON object a line. */
final class RejectFile implements AutoCloseable {
  private final Path path;
  private final FileChannel file;
  private final JsonGenerator json;

  RejectFile(Run run, String component) throws IOException {
    Path folder = StateDirectory.create(run.stateDirectory()).resolve("rejects");
    path =
        Files.createDirectories(folder)
            .resolve(run.job().name() + "-" + run.id() + "-" + component + ".jsonl");
    file =
        StateDirectory.openPrivate(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    json = Json.generator(Channels.newOutputStream(file));
  }

  Path path() {
    return path;
  }

  synchronized void write(Batch rejects) throws IOException {
    Json.writeLines(json, rejects);
  }

  /** Puts the rows on disk: a commit must not outlive the record of what it left out. */
  synchronized void sync() throws IOException {
    json.flush();
    file.force(false);
  }

  @Override
  public void close() throws IOException {
    try (file) {
      json.close();
    }
  }
}
