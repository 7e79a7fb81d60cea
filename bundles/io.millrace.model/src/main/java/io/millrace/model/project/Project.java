package io.millrace.model.project;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.support.text.Template;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A folder of jobs, with the schemas, connections, contexts and routines that they share. */
public final class Project {
  public static final String FILE = "millrace.yaml";
  public static final String JOB_ENDING = ".job.yaml";
  public static final String SCHEMAS = "schemas";
  public static final String CONNECTIONS = "connections";
  public static final String CONTEXTS = "contexts";
  public static final String ROUTINES = "routines";

  private static final String ENDING = ".yaml";

  private final Path root;
  private final List<Path> lookedAt;
  private final boolean declared;
  private final boolean relative;

  private Project(Path root, List<Path> lookedAt, boolean declared, boolean relative) {
    this.root = root;
    this.lookedAt = lookedAt;
    this.declared = declared;
    this.relative = relative;
  }

  /**
   * Returns the project of a file or folder: the nearest folder with a {@code millrace.yaml}, or
   * else the folder itself or the file's.
   */
  public static Project around(Path path) {
    Path absolute = path.toAbsolutePath().normalize();
    Path start = Files.isDirectory(absolute) ? absolute : requireNonNull(absolute.getParent());
    List<Path> lookedAt = new ArrayList<>();
    for (Path folder = start; folder != null; folder = folder.getParent()) {
      lookedAt.add(folder.resolve(FILE));
      if (Files.isRegularFile(folder.resolve(FILE))) {
        return new Project(folder, lookedAt, true, !path.isAbsolute());
      }
    }
    return new Project(start, lookedAt, false, !path.isAbsolute());
  }

  /** The project's folder, as an absolute path. */
  public Path root() {
    return root;
  }

  /** Whether the root has a {@code millrace.yaml}. */
  public boolean isDeclared() {
    return declared;
  }

  /** The places where a {@code millrace.yaml} was looked for, up to the one that has it. */
  public List<Path> lookedAt() {
    return lookedAt;
  }

  /** A path of the project as messages show it: relative if the project was named so. */
  public Path shown(Path file) {
    return relative ? Path.of("").toAbsolutePath().relativize(file) : file;
  }

  /** The job files, as absolute paths. */
  public List<Path> jobs() {
    return filesUnder(root, JOB_ENDING);
  }

  /** The job files in a folder and below it, hidden folders aside, in the order of their paths. */
  public static List<Path> jobsUnder(Path folder) {
    return filesUnder(folder, JOB_ENDING);
  }

  /** The Java sources in {@code routines}, as absolute paths. */
  public List<Path> routines() {
    return filesUnder(root.resolve(ROUTINES), ".java");
  }

  /** A file as a setting names it: from the project's folder, if it lies there. */
  public String spell(Path file) {
    boolean inside = file.startsWith(root);
    String path = (inside ? root.relativize(file) : file).toString();
    return (inside ? "${" + Template.PROJECT + "}/" : "")
        + Template.escape(path.replace(File.separatorChar, '/'));
  }

  /** The names of the files in {@link #SCHEMAS} or another such folder, as a job spells them. */
  public List<String> names(String folder) {
    return names(folder, filesUnder(root.resolve(folder), ENDING));
  }

  /** The same, among files that have been listed already. */
  public List<String> names(String folder, List<Path> files) {
    Path base = root.resolve(folder);
    List<String> names = new ArrayList<>();
    for (Path file : files) {
      String path =
          file.startsWith(base)
              ? base.relativize(file).toString().replace(File.separatorChar, '/')
              : "";
      if (path.endsWith(ENDING) && !path.endsWith(JOB_ENDING)) {
        names.add(path.substring(0, path.length() - ENDING.length()));
      }
    }
    return names;
  }

  /**
   * Where the file of such a name is or would be.
   *
   * @throws IllegalArgumentException unless it {@link #isName is a name}
   */
  public Path file(String folder, String name) {
    if (!isName(name)) {
      throw new IllegalArgumentException(
          "a name in " + folder + "/ is made of letters, digits, spaces, '_', '-' and '.'");
    }
    return root.resolve(folder).resolve(name + ENDING);
  }

  /** Whether a text can name a shared file. It may lead into subfolders, but never out. */
  public static boolean isName(String name) {
    for (String part : name.split("/", -1)) {
      if (!part.matches("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_. -]{0,199}")) {
        return false;
      }
    }
    return true;
  }

  /** The same as {@link #jobsUnder}, for the files of any ending. */
  public static List<Path> filesUnder(Path folder, String ending) {
    List<Path> found = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      collect(folder, ending, found);
      Collections.sort(found);
    }
    return found;
  }

  private static void collect(Path folder, String ending, List<Path> found) {
    try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
      for (Path child : children) {
        String name = String.valueOf(child.getFileName());
        if (name.startsWith(".")) {
          continue;
        }
        if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
          collect(child, ending, found);
        } else if (name.endsWith(ending)) {
          found.add(child);
        }
      }
    } catch (IOException e) {
      throw new JobException("the folder " + folder + " cannot be listed: " + e, e);
    }
  }
}
