package io.millrace.components.core.hash;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.api.Spill;
import io.millrace.api.data.Batch;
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
  private boolean added;
  private final List<Integer> batches = new ArrayList<>();

  private record Key(String name) {}

  /** What a reader finds, which later commits do not change. */
  record Content(Schema schema, Spill file, List<Integer> batches) {
    void requireFit(Schema wanted) {
      boolean fits = wanted.size() == schema.size();
      for (int index = 0; fits && index < wanted.size(); index++) {
        int namesake = schema.indexOf(wanted.column(index).name());
        fits =
            wanted.column(index).type().equals(schema.column(index).type())
                && (namesake < 0 || namesake == index);
      }
      if (!fits) {
        throw new JobException(
            "schema is "
                + wanted
                + ", but the kept rows are "
                + schema
                + "; give the same types in the same order");
      }
    }

    /** One batch, with the columns of a schema that fits. */
    Batch read(int number, Schema wanted) throws IOException {
      Batch rows = file.read(number).withSchema(wanted);
      for (int index = 0; index < wanted.size(); index++) {
        Column column = wanted.column(index);
        for (int row = 0; column.required() && row < rows.size(); row++) {
          if (rows.column(index).isNull(row)) {
            throw new JobException(
                "column "
                    + column.name()
                    + " is required here, but the kept rows have a null in it");
          }
        }
      }
      return rows;
    }
  }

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
    added = true;
  }

  /** Hands over the rows and forgets them. Null if no subjob has committed since the last call. */
  synchronized @Nullable Content takeNew() {
    Content taken = added ? content() : null;
    added = false;
    batches.clear();
    return taken;
  }

  /** Drops the rows that a reader took, and none that were kept since. */
  synchronized void forget(Content taken) {
    if (taken.file().equals(file)) {
      batches.removeAll(new HashSet<>(taken.batches()));
    }
  }
}
