package io.millrace.support.hadoop.files;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.support.hadoop.HadoopFailures;
import io.millrace.support.hadoop.Location;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** One of the {@link StagedFiles}: its stream, and what it may do to a file of its name. */
final class NewFile extends OutputStream {
  private final Location staged;
  private final Location target;
  private final OnDuplicate rule;
  private final @Nullable FileStatus replaced;
  private @Nullable FSDataOutputStream out;
  private long size;
  private boolean skipped;

  /** A successor is private until it is closed, before which some file systems do not show it. */
  NewFile(Location staged, Location target, OnDuplicate rule, @Nullable FileStatus replaced) {
    this.replaced = replaced;
    this.staged = staged;
    this.target = target;
    this.rule = rule;
    try {
      out = staged.create(replaced != null);
    } catch (IOException | IllegalArgumentException e) {
      throw HadoopFailures.of("write", target, e);
    }
  }

  /** Returns the file at a target, or null; and refuses one that the rule does not permit. */
  static @Nullable FileStatus existing(Location target, OnDuplicate rule) {
    FileStatus status;
    try {
      status = target.status();
    } catch (IOException | IllegalArgumentException e) {
      throw HadoopFailures.of("write", target, e);
    }
    if (status != null && status.isDirectory()) {
      throw new JobException("cannot write " + target + ": it is a folder");
    }
    if (status != null && rule == OnDuplicate.ABANDON) {
      throw new JobException(
          target
              + " exists already; set duplicateFileOpType to replace or skip, or use another name");
    }
    return status;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int start, int length) {
    try {
      requireNonNull(out).write(bytes, start, length);
      size += length;
    } catch (IOException | FSError e) {
      throw HadoopFailures.of("write", target, e);
    }
  }

  InputStream readBack() throws IOException {
    if (out != null) {
      if (!staged.isLocal() && !out.hasCapability(StreamCapabilities.HSYNC)) {
        throw new IOException(
            "a file there cannot be read while it is written, so a subjob can have only one output to it");
      }
      out.hflush();
    }
    return staged.open();
  }

  @Override
  public void close() {
    try (FSDataOutputStream open = out) {
      out = null;
      if (open != null && staged.isLocal()) {
        open.hsync();
      }
    } catch (IOException | FSError e) {
      throw HadoopFailures.of("write", target, e);
    }
  }

  /** Checks that the closed file is whole, and applies the rule to what is at the target now. */
  void prepare() {
    try {
      FileStatus written = staged.status();
      if (written == null || written.getLen() != size) {
        throw new IOException("something else removed or changed " + staged);
      }
      FileStatus old = isVisible() ? null : existing(target, rule);
      skipped = old != null && rule == OnDuplicate.SKIP && old.getLen() == size;
      if (skipped) {
        staged.delete();
      } else if (replaced != null) {
        AccessRights.copy(target, replaced, staged);
      }
    } catch (IOException e) {
      throw HadoopFailures.of("write", target, e);
    }
  }

  private boolean isVisible() {
    return staged.equals(target);
  }

  void deleteIfVisible() throws IOException {
    if (isVisible()) {
      target.delete();
    }
  }

  /** Releases the stream of a file that has been deleted, which is why closing it may fail. */
  void drop() {
    IOUtils.closeStream(out);
    out = null;
  }

  OnDuplicate rule() {
    return rule;
  }

  long size() {
    return size;
  }

  boolean isSkipped() {
    return skipped;
  }
}
