package io.millrace.components.formats.fields;

import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Splits;
import io.millrace.api.Transform;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.Schema;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.VectorBuilder;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.lineage.Use;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the Write components share: each row, or each run of rows with the same values in {@code
 * groupBy}, becomes the text of one column.
 */
public final class Packing implements Transform.Operator {
  public static final String TARGET = "The name of the column that is made.";
  public static final String KEEP =
      "Input columns that go on beside it; those of a group come from its first row. The groupBy columns always do.";

  private static final int MAX_MEGABYTES = 64;

  private final Schema output;
  private final int[] kept;
  private final int[] keys;
  private final Supplier<Packer> packers;
  private @Nullable Worker grouping;

  /** Spells values, on one thread. */
  public interface Packer {
    Rows rows(Batch batch);

    /** What ends the value that the last row was added to. */
    String end();
  }

  /** Spells the rows of one batch. */
  public interface Rows {
    /**
     * Appends a row: a whole value, or part of a group's.
     *
     * @param first whether it starts a value
     * @throws ValueException if it cannot be spelt, and then has changed nothing but {@code out}
     */
    void add(int row, boolean first, TextBuffer out);
  }

  public Packing(List<String> groupBy, RunContext context, Supplier<Packer> packers) {
    this.packers = packers;
    output = context.output(Output.MAIN);
    kept =
        output.names().subList(0, output.size() - 1).stream()
            .mapToInt(context.input()::indexOf)
            .toArray();
    keys = groupBy.stream().mapToInt(context.input()::indexOf).toArray();
  }

  public static void plan(Column target, List<String> keep, List<String> groupBy, Planner planner) {
    pick(keep, "keep", planner);
    pick(groupBy, "groupBy", planner);
    List<Column> columns = new ArrayList<>();
    for (Column column : planner.input().columns()) {
      if (!column.name().equals(target.name())
          && (keep.contains(column.name()) || groupBy.contains(column.name()))) {
        columns.add(column);
      }
    }
    columns.add(target.asRequired());
    planner.output(Output.MAIN, new Schema(columns));
    if (!groupBy.isEmpty()) {
      planner.sequential();
    }
  }

  /** Says that the target is made of the packed columns, or of all if only a run knows them. */
  public static void trace(
      String target, Schema packed, List<String> keep, List<String> groupBy, Tracer tracer) {
    tracer.passes(List.of(), List.of());
    tracer.dependsOn(Use.GROUP_BY, groupBy);
    Stream.concat(keep.stream(), groupBy.stream())
        .filter(name -> !name.equals(target))
        .forEach(name -> tracer.derives(name, Use.IDENTITY, "", List.of(name)));
    List<String> names = packed.size() == 0 ? List.of("*") : packed.names();
    tracer.derives(
        target,
        groupBy.isEmpty() ? Use.TRANSFORMATION : Use.AGGREGATION,
        "a document of " + String.join(", ", names),
        names);
  }

  /** Checks a setting that lists input columns. */
  public static void pick(List<String> names, String setting, Planner planner) {
    for (int index = 0; index < names.size(); index++) {
      planner.column(planner.input(), names.get(index), setting, index);
    }
  }

  /** Returns the named columns in the order given, or all if none is named. */
  public static Schema chosen(Schema input, List<String> names) {
    return names.isEmpty()
        ? input
        : new Schema(
            names.stream()
                .distinct()
                .filter(name -> input.indexOf(name) >= 0)
                .map(name -> input.column(input.indexOf(name)))
                .toList());
  }

  /** Returns some of a batch's columns. */
  public static Batch project(Batch batch, Schema columns) {
    return Batch.lazy(
        columns,
        batch.size(),
        index -> batch.column(batch.schema().indexOf(columns.column(index).name())));
  }

  @Override
  public Transform.Worker worker(Output out) {
    // A group may go on in a later stage, which asks for a worker again.
    Worker worker = grouping == null ? new Worker(packers.get()) : grouping;
    grouping = keys.length == 0 ? null : worker;
    return (batch, position) -> worker.accept(batch, out);
  }

  @Override
  public Splits finish() {
    Worker last = grouping;
    if (last == null) {
      return Splits.NONE;
    }
    return Splits.of(
        List.<Splits.Split>of(
            out -> {
              last.endValue();
              out.emit(last.rows.build());
            }));
  }

  private final class Worker {
    private final Packer packer;
    private final BatchBuilder rows = new BatchBuilder(output);
    private final TextBuffer text = new TextBuffer();
    private final TextBuffer next = new TextBuffer();
    private @Nullable Batch head;
    private int headRow;

    Worker(Packer packer) {
      this.packer = packer;
    }

    void accept(Batch batch, Output out) {
      Rows spelling = packer.rows(batch);
      for (int row = 0; row < batch.size(); row++) {
        boolean first = head == null || !isSameGroup(head, batch, row);
        String end = first && head != null ? packer.end() : "";
        next.setSize(0);
        try {
          spelling.add(row, first, next);
        } catch (ValueException e) {
          out.reject(batch, row, e.code(), e.getMessage());
          continue;
        }
        if (first) {
          endValue(end);
          head = batch;
          headRow = row;
        }
        text.append(next.array(), 0, next.size());
        if (text.size() > MAX_MEGABYTES << 20) {
          throw new JobException(
              "a value grows past "
                  + MAX_MEGABYTES
                  + " MB; group by more columns, or write a file");
        }
        if (keys.length == 0) {
          endValue();
        }
        if (rows.isFull()) {
          out.emit(rows.build());
        }
      }
      out.emit(rows.build());
    }

    private boolean isSameGroup(Batch first, Batch batch, int row) {
      for (int key : keys) {
        if (!Objects.deepEquals(first.column(key).get(headRow), batch.column(key).get(row))) {
          return false;
        }
      }
      return true;
    }

    void endValue() {
      endValue(packer.end());
    }

    private void endValue(String end) {
      if (head == null) {
        return;
      }
      for (int index = 0; index < kept.length; index++) {
        rows.column(index).addFrom(head.column(kept[index]), headRow);
      }
      text.append(end);
      if (rows.column(kept.length) instanceof VectorBuilder.OfBytes bytes) {
        bytes.addStored(text.array(), 0, text.size());
      } else {
        rows.column(kept.length).add(Json.parse(text.toString()));
      }
      rows.endRow();
      text.setSize(0);
      head = null;
    }
  }
}
