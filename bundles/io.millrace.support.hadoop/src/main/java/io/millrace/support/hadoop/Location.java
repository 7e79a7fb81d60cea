package io.millrace.support.hadoop;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.Trash;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.jspecify.annotations.Nullable;

/** A whole path on some file system, as one session's user sees it. */
public record Location(HadoopSession session, FileSystem files, Path path) {
  public String name() {
    return path.getName();
  }

  /** Follows a relative path, whose names may hold any character. */
  public Location child(String relative) {
    return at(new Path(path, new Path(null, null, "./" + relative)));
  }

  public Location at(Path other) {
    return new Location(session, files, other);
  }

  public Location parent() {
    return path.isRoot() ? this : at(path.getParent());
  }

  public boolean isLocal() {
    return files instanceof LocalFiles;
  }

  /** Returns null if nothing is there. */
  public @Nullable FileStatus status() throws IOException {
    try {
      return session.call(() -> files.getFileStatus(path));
    } catch (FileNotFoundException e) {
      return null;
    }
  }

  /** A text that changes when the file does; empty if there is no file. */
  public String version() throws IOException {
    FileStatus status = status();
    return status == null ? "" : status.getLen() + " " + status.getModificationTime();
  }

  /** A folder's entries, sorted by name. */
  public List<FileStatus> entries() throws IOException {
    FileStatus[] entries = session.call(() -> files.listStatus(path));
    Arrays.sort(entries, Comparator.comparing(entry -> entry.getPath().getName()));
    return List.of(entries);
  }

  public FSDataInputStream open() throws IOException {
    return session.call(() -> files.open(path));
  }

  /** Starts a file where there is none. HDFS forces its blocks to disk, which close() does not. */
  public FSDataOutputStream create() throws IOException {
    return session.call(
        () ->
            files instanceof DistributedFileSystem hdfs
                ? hdfs.createFile(path).overwrite(false).recursive().syncBlock().build()
                : files.create(path, false));
  }

  /** Creates a folder and those above it. */
  public void createFolder() throws IOException {
    if (!session.call(() -> files.mkdirs(path))) {
      throw new IOException("no folder can be created in " + parent() + "; check its permissions");
    }
  }

  /** Deletes a file, or a folder with all that it holds. What is not there is no error. */
  public void delete() throws IOException {
    if (!session.call(() -> files.delete(path, true)) && status() != null) {
      throw new IOException("the file system refused to delete " + this);
    }
  }

  /** Returns false, and does nothing, where the file system keeps no trash. */
  public boolean moveToTrash() throws IOException {
    return !isLocal()
        && status() != null
        && session.call(() -> Trash.moveToAppropriateTrash(files, path, files.getConf()));
  }

  /**
   * Renames. On HDFS and this machine, a file that is replaced is never missing meanwhile.
   *
   * @param replace whether a file may be at the target
   */
  public void moveTo(Location target, boolean replace) throws IOException {
    session.call(
        () -> {
          if (files instanceof DistributedFileSystem hdfs) {
            hdfs.rename(
                path, target.path, replace ? Options.Rename.OVERWRITE : Options.Rename.NONE);
          } else if (!replace && target.status() != null) {
            throw new FileAlreadyExistsException(target + " exists already");
          } else if (files instanceof LocalFiles local) {
            local.move(path, target.path);
          } else if (replace && target.status() != null) {
            replaceByTwoRenames(target);
          } else {
            rename(target);
          }
          return target;
        });
  }

  /** The old file waits under a hidden name, so that no failure loses it. */
  private void replaceByTwoRenames(Location target) throws IOException {
    Location old = target.parent().child("." + target.name() + ".millrace-old");
    old.delete();
    target.rename(old);
    try {
      rename(target);
    } catch (IOException e) {
      if (target.status() == null) {
        old.rename(target);
      }
      throw e;
    }
    old.delete();
  }

  private void rename(Location target) throws IOException {
    if (!files.rename(path, target.path)) {
      throw new IOException("the file system refused to rename " + this);
    }
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
