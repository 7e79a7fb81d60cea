package io.millrace.components.core.hash;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.api.Spill;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that a job keeps under one name, from a subjob's commit until they are replaced. */
final class Shelf {
  private @Nullable Schema schema;
  private @Nullable Spill file;
  private @Nullable Object replacedBy;
  private final List<Integer> batches = new ArrayList<>();

  private record Key(String name) {}

  /** What a reader finds, which later commits do not change. */
  record Content(Schema schema, Spill file, List<Integer> batches) {}

  static Shelf named(String name, RunContext context) throws Exception {
    return context.sharedInJob(new Key(name), Shelf.class, Shelf::new);
  }

  /** Whether rows of one schema can pass as rows of the other. */
  static boolean alike(Schema one, Schema other) {
    return one.names().equals(other.names())
        && one.columns().stream()
            .map(Column::type)
            .toList()
            .equals(other.columns().stream().map(Column::type).toList());
  }

  synchronized @Nullable Content content() {
    return schema == null || file == null ? null : new Content(schema, file, List.copyOf(batches));
  }

  /** Returns whether the rows may be replaced: not by two iterations that may run at once. */
  synchronized boolean claim(@Nullable Object iteration) {
    boolean free = iteration == null || replacedBy == null || replacedBy.equals(iteration);
    replacedBy = free ? iteration : replacedBy;
    return free;
  }

  /** Returns the file that appended rows go to, which is the same for every turn of a loop. */
  synchronized Spill fileToAppendTo(Schema rows, RunContext context) throws IOException {
    if (file == null) {
      file = context.spillForJob(rows);
      schema = rows;
    }
    if (!alike(requireNonNull(schema), rows)) {
      throw new JobException("cannot append rows of " + rows + " to rows of " + schema);
    }
    return file;
  }

  synchronized void add(Spill written, Schema rows, List<Integer> numbers) throws IOException {
    if (!written.equals(file)) {
      if (file != null) {
        file.close();
      }
      file = written;
      schema = rows;
      batches.clear();
    }
    batches.addAll(numbers);
  }

  /** Drops the rows that a reader took, and none that were kept since. */
  synchronized void forget(Content taken) {
    if (taken.file().equals(file)) {
      batches.removeAll(new HashSet<>(taken.batches()));
    }
  }
}
