package io.millrace.components.hdfs.sqoop;

import io.millrace.api.JobException;
import io.millrace.api.SinkContext;
import io.millrace.support.hadoop.HadoopFailures;
import io.millrace.support.hadoop.Location;
import io.millrace.support.hadoop.files.OnDuplicate;
import io.millrace.support.hadoop.files.StagedFiles;
import io.millrace.support.storage.InputFile;
import io.millrace.support.storage.OutputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A directory's next numbered files. Each {@link #begin} starts another. */
final class PartDirectory extends OutputFile {
  private static final String DONE = "_SUCCESS";
  private static final Pattern NUMBERED = Pattern.compile("-(\\d{5,9})(\\..*)?$");

  private final Location directory;
  private final SqoopOutput.Settings settings;
  private final SinkContext context;
  private final StagedFiles staged;
  private boolean appending;
  private int number;

  PartDirectory(Location directory, SqoopOutput.Settings settings, SinkContext context) {
    this.directory = directory;
    this.settings = settings;
    this.context = context;
    if (settings.ifExists() == SqoopOutput.IfExists.REPLACE) {
      refuseHome();
      staged = StagedFiles.replacing(directory, context::note);
    } else {
      staged = new StagedFiles(directory, context::note);
    }
  }

  /** An unset variable in a path comes to this. */
  private void refuseHome() {
    String own = directory.path().toUri().getPath().replaceFirst("/?$", "/");
    if ((directory.files().getWorkingDirectory().toUri().getPath() + "/").startsWith(own)) {
      throw new JobException(
          directory + " is or holds the home or working directory, which is never replaced");
    }
  }

  /** Looks at what is there. Not in the constructor, so that a refusal still gets an abort. */
  void applyRule() {
    try {
      if (directory.status() == null) {
        return;
      }
      switch (settings.ifExists()) {
        case FAIL -> throw taken();
        case REPLACE -> context.discardsRowsOf("the directory " + directory);
        case APPEND -> {
          appending = true;
          for (var entry : directory.entries()) {
            Matcher name = NUMBERED.matcher(entry.getPath().getName());
            number = name.find() ? Math.max(number, Integer.parseInt(name.group(1)) + 1) : number;
          }
        }
      }
    } catch (IOException e) {
      throw HadoopFailures.of("write to", directory, e);
    }
  }

  private JobException taken() {
    return new JobException(
        directory + " exists already; add --delete-target-dir or --append (in a job: ifExists)");
  }

  /** Whether the files join others, so that none is needed if there are no rows. */
  boolean isAppending() {
    return appending;
  }

  @Override
  public OutputStream begin(boolean append) {
    String ending =
        settings.format() == Layout.TEXT
            ? settings.compression().ending()
            : settings.format().ending();
    return create(String.format(Locale.ROOT, "%s%05d%s", settings.partPrefix(), number++, ending));
  }

  private OutputStream create(String name) {
    boolean replace = settings.ifExists() == SqoopOutput.IfExists.REPLACE;
    return staged.create(name, replace ? OnDuplicate.REPLACE : OnDuplicate.ABANDON, true);
  }

  @Override
  public @Nullable InputFile content() {
    return null;
  }

  long bytes() {
    return staged.bytes();
  }

  @Override
  public void prepare() throws IOException {
    if (!appending) {
      create(DONE).close();
    }
    if (settings.ifExists() == SqoopOutput.IfExists.FAIL && directory.status() != null) {
      throw taken();
    }
    staged.prepare();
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
    return directory.toString();
  }
}
