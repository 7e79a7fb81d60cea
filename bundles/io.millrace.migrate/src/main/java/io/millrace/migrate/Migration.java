package io.millrace.migrate;

import io.millrace.model.project.Project;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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

  public List<String> remarks(String path) {
    return remarks.getOrDefault(path, List.of());
  }
}
