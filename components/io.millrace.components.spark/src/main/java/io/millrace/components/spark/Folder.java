package io.millrace.components.spark;

import io.millrace.api.JobException;
import java.io.IOException;
import java.net.URI;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A table's folder, for what SQL has no statement for. */
final class Folder {
  private static final String STAGING = "_temporary|\\.(spark|hive)-staging.*";

  private final Session session;
  private final Path path;

  /** Takes a location as Spark describes it. */
  Folder(Session session, String location) {
    this.session = session;
    path = new Path(location);
  }

  /** The one that holds a file, which is given as a URI. */
  static Folder around(Session session, String file) {
    return new Folder(session, new Path(URI.create(file)).getParent().toString());
  }

  private FileSystem files() throws IOException {
    return path.getFileSystem(session.lease().context().hadoopConfiguration());
  }

  /** If it is missing, and there is a folder of that name beside it, renames that. */
  void takeBackFrom(String name) {
    Path other = new Path(path.getParent(), name);
    boolean there =
        session.call(
            "moving " + other,
            () -> files().exists(path) || !files().exists(other) || files().rename(other, path));
    if (!there) {
      throw new JobException("cannot rename " + other + " to " + path);
    }
  }

  void empty() {
    session.call(
        "emptying " + path,
        () -> {
          files().mkdirs(path);
          for (FileStatus entry : files().listStatus(path)) {
            delete(entry);
          }
          return this;
        });
  }

  /** Removes files at any depth, and the folders for staging in which no other job has a file. */
  void removeFiles(Predicate<String> own) {
    session.call("removing files from " + path, () -> files().exists(path) && remove(path, own));
  }

  /** Returns whether other files of rows are left. */
  private boolean remove(Path folder, Predicate<String> own) throws IOException {
    boolean others = false;
    for (FileStatus entry : files().listStatus(folder)) {
      String name = entry.getPath().getName();
      boolean foreign =
          entry.isDirectory()
              ? remove(entry.getPath(), own)
              : !own.test(name) && !name.equals("_SUCCESS");
      if (!foreign && (entry.isDirectory() ? name.matches(STAGING) : own.test(name))) {
        delete(entry);
      }
      others |= foreign;
    }
    return others;
  }

  private void delete(FileStatus entry) throws IOException {
    if (!files().delete(entry.getPath(), true) && files().exists(entry.getPath())) {
      throw new IOException("cannot delete " + entry.getPath());
    }
  }
}
