package io.millrace.runtime.state;

import io.millrace.runtime.Host;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The folder for what outlives a run. */
public final class StateDirectory {
  /** The file that marks a project's folder. */
  public static final String PROJECT_FILE = "millrace.yaml";

  private static final String NAME = ".millrace";

  private StateDirectory() {}

  /** Returns the folder that {@code --state} names, or else the usual one. */
  public static Path of(Host host, Path project, @Nullable String option) {
    if (option != null) {
      return host.path(option);
    }
    // State that a project has is never passed over, or its incremental positions would be lost.
    boolean inProject =
        Files.exists(project.resolve(PROJECT_FILE))
            && (Files.exists(project.resolve(NAME)) || Files.isWritable(project));
    return (inProject ? project : host.workingDirectory()).resolve(NAME);
  }

  /** Creates the folder if need be, and keeps a new one out of git: it holds rejected rows. */
  public static Path create(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(directory);
      Files.writeString(directory.resolve(".gitignore"), "*\n");
    }
    return directory;
  }

  /** Opens a file that only this user can read, where the file system knows of users. */
  public static FileChannel openPrivate(Path file, OpenOption... options) throws IOException {
    if (!file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      return FileChannel.open(file, options);
    }
    return FileChannel.open(
        file,
        Set.of(options),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
  }
}
