package io.millrace.studio.forms.data;

import io.millrace.model.Problem;
import io.millrace.model.Problems;
import io.millrace.model.edit.YamlEdits;
import io.millrace.model.project.FormatVersion;
import io.millrace.model.project.Project;
import io.millrace.model.yaml.Pair;
import io.millrace.model.yaml.YamlFile;
import io.millrace.studio.Studio;
import io.millrace.studio.text.TextFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The project's files of schemas and connections. Reading and writing are for worker threads. */
public final class ProjectFiles {
  public static final String NAME_RULE =
      "A name is made of letters, digits, spaces, '_', '-' and '.', with '/' after a group.";

  private ProjectFiles() {}

  /** The names in a folder, by the studio's latest listing. */
  public static List<String> names(Project project, String folder) {
    return project.names(folder, Studio.files()).stream().sorted().toList();
  }

  /** The paths of some files from the project's folder, by the same listing. */
  public static List<String> endingIn(Project project, String ending) {
    return Studio.files().stream()
        .filter(file -> file.startsWith(project.root()) && file.toString().endsWith(ending))
        .map(file -> project.root().relativize(file).toString().replace(File.separatorChar, '/'))
        .sorted()
        .toList();
  }

  /** Why a new file cannot have this name; null if it can. */
  public static @Nullable String refusal(Project project, String folder, String name) {
    if (!Project.isName(name)) {
      return NAME_RULE;
    }
    return names(project, folder).contains(name) ? "This name is taken." : null;
  }

  public static Map<String, @Nullable Object> content(Project project, String folder, String name)
      throws IOException {
    Path file = project.file(folder, name);
    return content(file, TextFiles.read(file));
  }

  /** A file's keys, without the one that states its format. */
  public static Map<String, @Nullable Object> content(Path file, String text) throws IOException {
    YamlFile parsed = YamlFile.parse(file, text);
    Problems problems = new Problems();
    problems.addAll(parsed.problems());
    Problem newer = FormatVersion.refusal(parsed);
    Map<String, @Nullable Object> content = new LinkedHashMap<>();
    for (Pair pair : FormatVersion.content(parsed.root(), "the file", problems)) {
      content.put(pair.name(), pair.value().toData());
    }
    if (newer != null || problems.count() > 0) {
      throw new IOException(String.valueOf(newer != null ? newer : problems.sorted().get(0)));
    }
    return content;
  }

  public static void create(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
  }

  /**
   * Changes only the lines that differ, unless the content is no longer what was {@code read}.
   *
   * @param stages the content after each step of the change
   */
  public static void update(
      Path file, Map<String, @Nullable Object> read, List<Map<String, @Nullable Object>> stages)
      throws IOException {
    String text = TextFiles.read(file);
    if (!content(file, text).equals(read)) {
      throw new IOException(
          file + " has been changed by another program. Your changes are still in the dialog.");
    }
    String changed = text;
    for (Map<String, @Nullable Object> wanted : stages) {
      Set<String> old = content(file, changed).keySet();
      changed =
          YamlEdits.update(
              changed,
              root -> {
                root.keySet().removeAll(old);
                root.putAll(wanted);
              });
    }
    if (!changed.equals(text)) {
      TextFiles.write(file, changed);
    }
  }
}
