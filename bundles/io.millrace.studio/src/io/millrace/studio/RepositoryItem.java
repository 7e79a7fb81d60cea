package io.millrace.studio;

import io.millrace.api.ConnectionType;
import io.millrace.model.project.Project;
import java.io.File;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of the Repository view.
 *
 * @param kind for a folder, the kind of what it holds
 * @param name as a job spells it; for a table, its connection's; empty for the topmost folders
 * @param path the file or folder; for a table, its connection's file
 */
public record RepositoryItem(
    Kind kind, boolean folder, String name, Path path, ConnectionType.@Nullable Table table) {
  /** The Repository's sections. */
  public enum Kind {
    JOB("Jobs", "", Project.JOB_ENDING),
    CONNECTION("Connections", Project.CONNECTIONS, ".yaml"),
    SCHEMA("Schemas", Project.SCHEMAS, ".yaml"),
    CONTEXT("Contexts", Project.CONTEXTS, ".yaml"),
    ROUTINE("Routines", Project.ROUTINES, ".java"),
    FILE("Files", "", "");

    private final String title;
    private final String folder;
    private final String ending;

    Kind(String title, String folder, String ending) {
      this.title = title;
      this.folder = folder;
      this.ending = ending;
    }

    /** The kind of a file of the project. */
    public static Kind of(Project project, Path file) {
      return Stream.of(values())
          .filter(
              kind -> file.startsWith(kind.base(project)) && file.toString().endsWith(kind.ending))
          .findFirst()
          .orElse(FILE);
    }

    public String title() {
      return title;
    }

    /** The word for one of them, which also names its icon. */
    public String noun() {
      return name().toLowerCase(Locale.ROOT);
    }

    public String ending() {
      return ending;
    }

    /** The folder that names of this kind start at. */
    public Path base(Project project) {
      return project.root().resolve(folder);
    }
  }

  public static RepositoryItem ofFile(Project project, Path file) {
    Kind kind = Kind.of(project, file);
    String name = nameOf(project, kind, file);
    return new RepositoryItem(
        kind, false, name.substring(0, name.length() - kind.ending.length()), file, null);
  }

  public static RepositoryItem ofFolder(Project project, Kind kind, Path folder) {
    return new RepositoryItem(kind, true, nameOf(project, kind, folder), folder, null);
  }

  private static String nameOf(Project project, Kind kind, Path path) {
    return kind.base(project).relativize(path).toString().replace(File.separatorChar, '/');
  }

  public RepositoryItem withTable(ConnectionType.Table one) {
    return new RepositoryItem(kind, false, name, path, one);
  }

  public String label() {
    if (table != null) {
      return table.schemaName() == null ? table.name() : table.schemaName() + "." + table.name();
    }
    return name.isEmpty() ? kind.title : name.substring(name.lastIndexOf('/') + 1);
  }
}
