package io.millrace.support.hadoop;

import io.millrace.support.text.io.Posix;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** This machine's files, with no checksum file beside each and no chmod process for each. */
final class LocalFiles extends RawLocalFileSystem {
  static final URI ROOT = URI.create("file:///");

  LocalFiles(Configuration configuration, java.nio.file.Path workingDirectory) throws IOException {
    initialize(ROOT, configuration);
    setWorkingDirectory(new Path(workingDirectory.toUri()));
  }

  /** Leaves a new file's permissions to the process's umask. */
  @Override
  protected OutputStream createOutputStreamWithMode(
      Path path, boolean append, FsPermission permission) throws IOException {
    return super.createOutputStreamWithMode(path, append, null);
  }

  @Override
  protected boolean mkOneDirWithMode(Path path, File folder, FsPermission permission) {
    return folder.mkdir();
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    java.nio.file.Path file = pathToFile(path).toPath();
    if (file.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      Files.setAttribute(file, "unix:mode", (int) permission.toShort());
    }
  }

  /** Renames where Hadoop would fall back on copying. Returns false if the target is in the way. */
  boolean move(Path from, Path to, boolean replace) throws IOException {
    File source = pathToFile(from);
    File target = pathToFile(to);
    if (replace) {
      Files.move(source.toPath(), target.toPath(), StandardCopyOption.ATOMIC_MOVE);
    } else if (!Posix.moveToFree(source.toPath(), target.toPath())) {
      return false;
    }
    // Hadoop's own tools would hold the new content to the old one's checksums.
    Files.deleteIfExists(target.toPath().resolveSibling("." + target.getName() + ".crc"));
    return true;
  }
}
