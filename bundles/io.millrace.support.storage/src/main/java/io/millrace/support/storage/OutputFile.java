package io.millrace.support.storage;

import io.millrace.api.JobException;
import io.millrace.api.SinkContext;
import io.millrace.api.Transaction;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** A file's next content, which takes the file's place at the commit. */
public abstract class OutputFile implements Transaction {
  private @Nullable String writer;
  private @Nullable SinkContext subjob;
  private boolean part;

  final OutputFile stagedFor(SinkContext context) {
    subjob = context;
    return this;
  }

  /** Announces a sink, and refuses one that would overwrite what an earlier one writes. */
  public final void claim(String componentId, boolean append) {
    if (part) {
      throw sharedPart(componentId);
    }
    if (writer != null && !append) {
      throw new JobException(
          String.format(
              "%s and %s both write %s; set append on %s, or give it another path",
              writer, componentId, this, componentId));
    }
    writer = componentId;
    if (append && subjob != null) {
      subjob.excludeOtherIterations();
    }
  }

  /** Announces a sink that writes or deletes this as one of its parts, which no other may share. */
  final void claimAsPart(String componentId) {
    if (writer != null) {
      throw sharedPart(componentId);
    }
    writer = componentId;
    part = true;
  }

  private JobException sharedPart(String componentId) {
    return new JobException(
        String.format(
            "%s and %s both write %s, which has the name of a part; give one of them another path",
            writer, componentId, this));
  }

  /**
   * Starts a sink's turn, and returns the stream that it adds its bytes to. If no sink does, the
   * commit changes nothing.
   *
   * @param append whether the bytes follow the file's content, or an earlier sink's
   */
  public abstract OutputStream begin(boolean append) throws IOException;

  /**
   * Makes the commit fail if the file changes from now on, for content that is made from the old.
   */
  public void requireUnchanged() throws IOException {
    throw new UnsupportedOperationException(this + " has no old content");
  }

  /**
   * Says how the sink that has just begun writes, and returns whether the content is known to have
   * been last written in an equal way. If so, the sink need not read it to see that its rows fit.
   */
  public boolean continues(Object format) {
    return false;
  }

  /** What is staged so far, or null if that is nothing. */
  public abstract @Nullable InputFile content();
}
