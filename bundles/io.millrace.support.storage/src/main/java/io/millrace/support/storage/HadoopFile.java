package io.millrace.support.storage;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.support.hadoop.HadoopFailures;
import io.millrace.support.hadoop.Location;
import io.millrace.support.hadoop.files.OnDuplicate;
import io.millrace.support.hadoop.files.StagedFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** A file's next content on a Hadoop file system. Appending copies the old content first. */
final class HadoopFile extends OutputFile {
  private final Location target;
  private final StagedFiles staged;
  private @Nullable OutputStream out;
  private @Nullable String appendedTo;
  private long copied;

  HadoopFile(Location target, RunContext context) {
    this.target = target;
    staged = new StagedFiles(target.parent(), context::note);
  }

  @Override
  public OutputStream begin(boolean append) throws IOException {
    if (out == null) {
      out = staged.create(target.name(), OnDuplicate.REPLACE, true);
      if (append) {
        requireUnchanged();
      }
      if (appendedTo != null && !appendedTo.isEmpty()) {
        try (InputStream old = target.open()) {
          copied = old.transferTo(out);
        }
      }
    }
    return out;
  }

  @Override
  public void requireUnchanged() throws IOException {
    appendedTo = target.version();
    staged.commitOnlyIf(this::checkUnchanged);
  }

  @Override
  public @Nullable InputFile content() {
    long size = staged.bytes();
    InputFile.Opener opener = size == copied ? target::open : () -> staged.readBack(target.name());
    return size == 0 ? null : new InputFile(toString(), opener, size, true);
  }

  @Override
  public void prepare() {
    staged.prepare();
    checkUnchanged();
  }

  private void checkUnchanged() {
    try {
      if (appendedTo != null && !appendedTo.equals(target.version())) {
        throw new JobException(
            "something else changed "
                + target
                + " while this job was appending; run the job again");
      }
    } catch (IOException e) {
      throw HadoopFailures.of("write", target, e);
    }
  }

  @Override
  public void commit() {
    staged.commit();
  }

  @Override
  public void abort() {
    staged.abort();
  }

  @Override
  public String toString() {
    return target.toString();
  }
}
