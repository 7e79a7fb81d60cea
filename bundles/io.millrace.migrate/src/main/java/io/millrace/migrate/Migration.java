package io.millrace.migrate;

import io.millrace.model.project.Project;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The files of a project that an importer has made, and what its user must still see to. */
public final class Migration {
  private final Map<String, String> files = new LinkedHashMap<>();
  private final Map<String, List<String>> remarks = new LinkedHashMap<>();

  /**
   * Adds a job as {@code jobs/NAME.job.yaml}.
   *
   * @throws Untranslatable if another has its name
   */
  public void add(Draft job) {
    String path = "jobs/" + job.name() + Project.JOB_ENDING;
    if (files.keySet().stream().anyMatch(path::equalsIgnoreCase)) {
      throw new Untranslatable("two jobs would both be saved as " + path + "; rename one");
    }
    add(path, job.text(), job.remarks());
  }

  /** Adds any file, by its path in the project. */
  public void add(String path, String text, List<String> remarksOnIt) {
    files.put(path, text);
    remarks.put(path, remarksOnIt);
  }

  /** Each file's text, by its path in the project. */
  public Map<String, String> files() {
    return files;
  }

  /** The first file that is in a project already, with other content, or null. */
  public @Nullable Path clashIn(Path root) throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = root.resolve(file.getKey());
      if (Files.exists(path)
          && !Arrays.equals(
              Files.readAllBytes(path), file.getValue().getBytes(StandardCharsets.UTF_8))) {
        return path;
      }
    }
    return null;
  }

  /** Writes the files, and makes their folder a project if it is none. */
  public void writeTo(Path root) throws IOException {
    Path project = Files.createDirectories(root).resolve(Project.FILE);
    if (!Files.exists(project)) {
      Files.writeString(project, "format: 1\n");
    }
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = root.resolve(file.getKey());
      Files.createDirectories(Objects.requireNonNull(path.getParent()));
      Files.writeString(path, file.getValue());
    }
  }

  public List<String> remarks(String path) {
    return remarks.getOrDefault(path, List.of());
  }
}
