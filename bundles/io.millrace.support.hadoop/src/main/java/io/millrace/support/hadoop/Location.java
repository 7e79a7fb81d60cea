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
import org.apache.hadoop.fs.FsConstants;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.Trash;
import org.apache.hadoop.fs.permission.FsPermission;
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

  /**
   * Starts a file where there is none. HDFS forces its blocks to disk, which close() does not.
   *
   * @param secret whether only its owner may read it for now
   */
  public FSDataOutputStream create(boolean secret) throws IOException {
    Location real = inResolvedParent();
    return session.call(() -> real.createHere(secret));
  }

  private FSDataOutputStream createHere(boolean secret) throws IOException {
    FsPermission permission = secret ? new FsPermission("600") : FsPermission.getFileDefault();
    if (files instanceof DistributedFileSystem hdfs) {
      return hdfs.createFile(path)
          .overwrite(false)
          .permission(permission)
          .recursive()
          .syncBlock()
          .build();
    }
    if (!secret) {
      return files.create(path, false);
    }
    FSDataOutputStream out =
        files.create(
            path,
            permission,
            false,
            files.getConf().getInt("io.file.buffer.size", 4096),
            files.getDefaultReplication(path),
            files.getDefaultBlockSize(path),
            null);
    if (isLocal()) {
      files.setPermission(path, permission);
    }
    return out;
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
   * Whether this folder's entries can be renamed in one step that also tests or replaces the
   * target. Elsewhere, a folder that is renamed to the name of another lands inside that.
   */
  public boolean renamesAtomically() throws IOException {
    FileSystem real = resolved().files;
    return real instanceof DistributedFileSystem || real instanceof LocalFiles;
  }

  /**
   * Renames.
   *
   * @param replace whether a file may be at the target, which needs {@link #renamesAtomically}
   * @throws FileAlreadyExistsException if the target is in the way
   */
  public void moveTo(Location target, boolean replace) throws IOException {
    Location from = inResolvedParent();
    Location to = target.inResolvedParent();
    if (!from.files.getUri().equals(to.files.getUri())) {
      throw new IOException(target + " is mounted from another file system than " + this);
    }
    if (!session.call(() -> from.rename(to, replace))) {
      throw target.status() == null
          ? new IOException("the file system refused to rename " + this)
          : new FileAlreadyExistsException(target + " exists already");
    }
  }

  private boolean rename(Location target, boolean replace) throws IOException {
    if (files instanceof DistributedFileSystem hdfs) {
      hdfs.rename(path, target.path, replace ? Options.Rename.OVERWRITE : Options.Rename.NONE);
      return true;
    }
    if (files instanceof LocalFiles local) {
      return local.move(path, target.path, replace);
    }
    // A request that is sent again, after its answer was lost, finds its own work done.
    return target.status() == null
        && (files.rename(path, target.path) || (status() == null && target.status() != null));
  }

  /** The same entry on the file system that viewfs mounts, which can do more than viewfs. */
  public Location inResolvedParent() throws IOException {
    return isView() ? parent().resolved().child(name()) : this;
  }

  private Location resolved() throws IOException {
    try {
      return isView()
          ? session.locate(session.call(() -> files.resolvePath(path)).toString())
          : this;
    } catch (FileNotFoundException notYet) {
      return inResolvedParent();
    }
  }

  /** An Nfly link writes to several file systems, and resolves to only one. */
  private boolean isView() {
    return FsConstants.VIEWFS_SCHEME.equals(files.getUri().getScheme())
        && !path.isRoot()
        && files.getConf().getValByRegex("\\.linkNfly\\.").isEmpty();
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
