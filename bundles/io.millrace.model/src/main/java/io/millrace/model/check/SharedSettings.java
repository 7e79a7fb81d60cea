package io.millrace.model.check;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.model.Problem;
import io.millrace.model.Problems;
import io.millrace.model.catalogue.RecordType;
import io.millrace.model.project.Project;
import io.millrace.model.project.SharedFiles;
import io.millrace.support.text.Template;
import java.nio.file.Files;

/** Reads a shared file, such as a connection, outside any job: to test or browse it. */
public final class SharedSettings {
  private SharedSettings() {}

  /**
   * Returns the record that a project's file describes.
   *
   * @param type a record that is marked {@link Repository}
   * @param macros gives the macros their real values
   * @throws JobException with a line for each problem
   */
  public static <C extends Record> C read(
      Project project, Class<C> type, String name, Template.Resolver macros) {
    RecordType record = RecordType.of(type);
    String folder = requireNonNull(record.repository(), "the record lacks @Repository");
    SharedFiles shared = new SharedFiles(project);
    if (!Project.isName(name) || !Files.exists(project.file(folder, name))) {
      throw new JobException(
          Project.isName(name)
              ? shared.absence(folder, name)
              : "give the name of a file in " + folder + "/, without its ending");
    }
    Problems problems = new Problems();
    SharedFiles.Content file = shared.read(project.file(folder, name), problems);
    if (file != null) {
      Settings settings = SettingsReader.read(record, file, name, shared, problems);
      Object bound =
          problems.count() > 0 ? null : new Binder(settings, macros, problems).record(settings.own);
      if (bound != null && problems.count() == 0) {
        return type.cast(bound);
      }
    }
    throw new JobException(
        String.join("\n", problems.sorted().stream().map(Problem::toString).toList()));
  }
}
