package io.millrace.support.storage;

import io.millrace.api.JobException;
import io.millrace.api.Planner;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import java.io.File;
import org.jspecify.annotations.Nullable;

/**
 * How a sink's rows are laid out in files.
 *
 * @param rowsPerFile null for one file, else the most rows of each numbered part
 * @param zip whether each file is the one entry of an archive
 * @param replace whether a file may take the place of one that exists
 */
public record FileLayout(@Nullable Integer rowsPerFile, boolean zip, boolean replace) {
  public static final FileLayout PLAIN = new FileLayout(null, false, true);

  public static final String ROWS_PER_FILE =
      "Start a new file after this many rows: a local path a.txt gives a0.txt, a1.txt and so on."
          + " Further parts that an earlier run left are deleted.";
  public static final String ZIP = "Write a path a.txt as the one entry of a.zip.";

  public static final String REPLACE =
      "If false, a file that exists fails the job, unless rows are appended to it.";

  /** Makes the writer of one file. */
  public interface Opener {
    Sink.Writer<?> open(TextTarget target) throws Exception;
  }

  /** Checks the layout against a component's {@code path} and {@code append}. */
  public void plan(String path, boolean append, Planner planner) {
    if (append && rowsPerFile != null) {
      planner.problem("rows can be appended to one file only", "rowsPerFile");
    }
    if (append && zip) {
      planner.problem("rows cannot be appended to a zip; a path that ends in .gz allows it", "zip");
    }
    if (rowsPerFile != null && Storage.isRemote(path)) {
      planner.problem("only a local file can be written in parts", "rowsPerFile");
    }
  }

  /** Returns the writer of all the files. */
  public Sink.Writer<?> open(String path, boolean append, SinkContext context, Opener opener)
      throws Exception {
    return rowsPerFile == null
        ? opener.open(stage(path, append, context))
        : new PartsWriter(this, path, context, opener);
  }

  TextTarget stage(String path, boolean append, SinkContext context) throws Exception {
    OutputFile file = Storage.stage(stored(path), context);
    if (rowsPerFile == null) {
      file.claim(context.componentId(), append);
    } else {
      file.claimAsPart(context.componentId());
    }
    if (!replace && !append) {
      file.requireUnchanged();
      if (Storage.existing(stored(path), context) != null) {
        throw new JobException(file + " exists already; remove it, or set replace to true");
      }
    }
    return new TextTarget(file, append, zip ? path.substring(startOfName(path)) : null, context);
  }

  /** The path of the file that holds what is written to a path. */
  String stored(String path) {
    return zip ? path.substring(0, startOfEnding(path)) + ".zip" : path;
  }

  static String numbered(String path, int part) {
    String plain = Gzip.isNamed(path) ? path.substring(0, startOfEnding(path)) : path;
    int ending = startOfEnding(plain);
    return path.substring(0, ending) + part + path.substring(ending);
  }

  private static int startOfName(String path) {
    return Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separatorChar)) + 1;
  }

  private static int startOfEnding(String path) {
    int dot = path.lastIndexOf('.');
    return dot > startOfName(path) ? dot : path.length();
  }
}
