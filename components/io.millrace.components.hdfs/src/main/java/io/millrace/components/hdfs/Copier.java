package io.millrace.components.hdfs;

import io.millrace.api.JobException;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.support.hadoop.Location;
import io.millrace.support.hadoop.files.OnDuplicate;
import io.millrace.support.hadoop.files.StagedFiles;
import io.millrace.support.hadoop.files.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Copies files into a directory, several at once, and then commits all of them or none. */
final class Copier {
  static final String FILES = "NB_FILE";
  static final String SKIPPED = "NB_FILE_SKIPPED";
  static final String BYTES = "NB_BYTE";
  private static final int BUFFER_BYTES = 1 << 18;

  /** Whether files are packed on their way, or unpacked. */
  enum Direction {
    PUT,
    GET
  }

  /** How each file is to be written. */
  record Rules(Packing packing, OnDuplicate onDuplicate, boolean hidden, boolean besideOthers) {}

  private final Direction direction;
  private final Rules rules;
  private final RunContext context;
  private volatile boolean stopped;

  Copier(Direction direction, Rules rules, RunContext context) {
    this.direction = direction;
    this.rules = rules;
    this.context = context;
    context.onCancel(() -> stopped = true);
  }

  static void declareCounters(Planner planner) {
    List.of(FILES, SKIPPED, BYTES).forEach(planner::counter);
  }

  /**
   * Copies and commits.
   *
   * @param naming gives a file's path in the directory
   */
  void copy(List<StoredFile> sources, Function<StoredFile, String> naming, Location directory)
      throws Exception {
    StagedFiles staged = new StagedFiles(directory, context::note);
    Map<String, StoredFile> needed;
    try {
      if (!rules.besideOthers()) {
        staged.requireEmpty();
      }
      needed = needed(sources, naming, staged);
      copyAll(needed, staged);
      staged.prepare();
      staged.commit();
    } catch (Throwable failure) {
      try {
        staged.abort();
      } catch (JobException e) {
        context.note(e.getMessage());
      }
      throw failure;
    }
    long copied = needed.size() - staged.skipped();
    context.count(FILES, copied);
    context.count(SKIPPED, sources.size() - copied);
    context.count(BYTES, staged.bytes());
  }

  /** Finds every duplicate before anything is copied. */
  private Map<String, StoredFile> needed(
      List<StoredFile> sources, Function<StoredFile, String> naming, StagedFiles staged) {
    Map<String, StoredFile> needed = new LinkedHashMap<>();
    Map<String, StoredFile> named = new HashMap<>();
    for (StoredFile source : sources) {
      String name = naming.apply(source);
      StoredFile other = named.put(name, source);
      if (other != null) {
        throw new JobException(
            other.location() + " and " + source.location() + " would both become " + name);
      }
      var old = staged.existing(name, rules.onDuplicate());
      boolean sameSize =
          old != null && rules.packing().changesNothing() && old.getLen() == source.size();
      if (!sameSize || rules.onDuplicate() != OnDuplicate.SKIP) {
        needed.put(name, source);
      }
    }
    return needed;
  }

  /** Returns only when no thread is writing any more. */
  private void copyAll(Map<String, StoredFile> files, StagedFiles staged) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(context.threads());
    AtomicReference<@Nullable Throwable> first = new AtomicReference<>();
    List<CompletableFuture<?>> copies = new ArrayList<>();
    files.forEach(
        (name, source) ->
            copies.add(
                CompletableFuture.runAsync(
                    () -> {
                      try {
                        copyOne(source, name, staged);
                      } catch (Throwable e) {
                        first.compareAndSet(null, e);
                        stopped = true;
                      }
                    },
                    threads)));
    threads.shutdown();
    copies.forEach(CompletableFuture::join);
    if (first.get() instanceof Error error) {
      throw error;
    }
    if (first.get() instanceof Exception exception) {
      throw exception;
    }
  }

  private void copyOne(StoredFile source, String name, StagedFiles staged) throws IOException {
    checkRunning();
    try (InputStream stored = source.open();
        InputStream in =
            direction == Direction.GET
                ? rules.packing().unpack(stored, source.location())
                : stored) {
      OutputStream file = staged.create(name, rules.onDuplicate(), rules.hidden());
      OutputStream out = direction == Direction.PUT ? rules.packing().pack(file) : file;
      byte[] buffer = new byte[BUFFER_BYTES];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        checkRunning();
        out.write(buffer, 0, count);
      }
      // Not after a failure: ending the codec's stream would make half a file look whole.
      out.close();
    }
  }

  private void checkRunning() {
    if (stopped) {
      throw new JobException("the copy was stopped");
    }
  }
}
