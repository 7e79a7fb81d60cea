package io.millrace.components.core.map;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Output;
import io.millrace.api.RunContext;
import io.millrace.api.Splits;
import io.millrace.api.Transform;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Schema;
import io.millrace.components.core.keys.Keys;
import io.millrace.components.core.keys.Scratch;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A running Map. Rows pass through one stage for each lookup, and then a {@link Router}. If a
 * lookup is on disk, the input waits there too, and passes when it has ended.
 */
final class Mapping implements Transform.Operator {
  private final MapPlan plan;
  private final @Nullable Seeker seeker;
  private final RunContext context;
  private final Scratch scratch;
  private final List<HeldRows> lookupRows = new ArrayList<>();

  /** For each lookup, its index; null if it is on disk. */
  private final @Nullable LookupIndex[] indexes;

  private final List<Closeable> resources = Collections.synchronizedList(new ArrayList<>());
  private @Nullable HeldRows waitingInput;

  /** With a seeker, rows pass only the stages that it needs, and end there. */
  Mapping(MapPlan plan, @Nullable Seeker seeker, RunContext context) {
    this.plan = plan;
    this.seeker = seeker;
    this.context = context;
    scratch = owned(new Scratch(context));
    indexes = new LookupIndex[seeker == null ? plan.lookups().size() : seeker.depth()];
    for (int i = 0; i < indexes.length; i++) {
      LookupPlan lookup = plan.lookups().get(i);
      Schema schema = plan.stored().get(i).schema();
      lookupRows.add(
          owned(new HeldRows(schema, rows -> LookupIndex.bytesToBuild(rows, lookup), context)));
    }
  }

  @Override
  public Transform.Worker lookupWorker(String link) {
    int index = 0;
    while (!plan.lookups().get(index).link().equals(link)) {
      index++;
    }
    StoredColumns stored = plan.stored().get(index);
    HeldRows.Writer writer = lookupRows.get(index).writer();
    return new Transform.Worker() {
      @Override
      public void accept(Batch rows, long position) throws IOException {
        writer.accept(stored.narrow(rows), position);
      }

      @Override
      public void end() throws IOException {
        writer.end();
      }
    };
  }

  @Override
  public void lookupsEnded() throws IOException {
    for (int i = 0; i < indexes.length; i++) {
      HeldRows rows = lookupRows.get(i);
      if (rows.isOnDisk()) {
        context.note(
            "the lookup "
                + plan.lookups().get(i).link()
                + " did not fit in memory, and was joined on disk");
        if (waitingInput == null) {
          waitingInput = owned(new HeldRows(plan.input(), Batch::bytes, context));
          waitingInput.moveToDisk();
        }
        continue;
      }
      BatchBuilder table = new BatchBuilder(plan.stored().get(i).schema());
      rows.drain(table::addAll);
      LookupIndex index =
          new LookupIndex(table.build(), plan.lookups().get(i), plan.stored().get(i));
      indexes[i] = index;
      rows.close();
      scratch.memory().reserve(index.bytes());
    }
  }

  @Override
  public Transform.Worker worker(Output output) {
    if (waitingInput != null) {
      return waitingInput.writer();
    }
    Joined.Receiver stages = stagesInMemory(0, indexes.length, router(output));
    return (rows, position) -> stages.accept(Joined.of(rows));
  }

  @Override
  public Splits finish() throws IOException {
    HeldRows input = waitingInput;
    if (input == null) {
      return Splits.NONE;
    }
    DiskJoin previous = null;
    JoinedRows joined = null;
    boolean fansOut = false;
    int from = 0;
    for (int i = 0; i < indexes.length; i++) {
      if (indexes[i] == null) {
        DiskJoin join =
            owned(new DiskJoin(plan, i, lookupRows.get(i), context, owned(new Scratch(context))));
        Joined.Receiver stages = stagesInMemory(from, i, join);
        if (previous == null) {
          input.drain(rows -> stages.accept(Joined.of(rows)));
          input.close();
        } else {
          requireNonNull(joined).passTo(stages);
          previous.close();
        }
        joined = join.join();
        fansOut |= join.fansOut() || fansOut(from, i);
        previous = join;
        from = i + 1;
      }
    }
    return fansOut || seeker != null || isRowByRow()
        ? inOneSplit(requireNonNull(joined), from)
        : pieceByPiece(requireNonNull(joined), from);
  }

  /** Whether any of a range of lookups in memory can join a row to several. */
  private boolean fansOut(int from, int to) {
    return Arrays.stream(indexes, from, to).anyMatch(index -> requireNonNull(index).fansOut());
  }

  private Splits inOneSplit(JoinedRows rows, int nextLookup) {
    Splits.Split all =
        output -> rows.passTo(stagesInMemory(nextLookup, indexes.length, router(output)));
    return Splits.of(List.of(all));
  }

  /** Where no input row goes on in the next piece, each piece can have a thread of its own. */
  private Splits pieceByPiece(JoinedRows rows, int nextLookup) {
    return () -> {
      Joined piece = rows.next();
      if (piece == null) {
        return null;
      }
      return output -> {
        try (Delivery delivery = new Delivery(plan.outputs(), output, context)) {
          stagesInMemory(nextLookup, indexes.length, new Router(plan, delivery, false))
              .accept(piece);
          delivery.endRow();
        }
      };
    };
  }

  private boolean isRowByRow() {
    return plan.variables().carriesValues() || context.rowAtATime();
  }

  /** Returns the stages of a range of the lookups, ending in a receiver. */
  private Joined.Receiver stagesInMemory(int from, int to, Joined.Receiver last) {
    if (from == to) {
      return last;
    }
    LookupPlan lookup = plan.lookups().get(from);
    LookupIndex index = requireNonNull(indexes[from]);
    Keys keys = new Keys(lookup.keyTypes());
    Matcher matcher = new Matcher(plan, lookup, stagesInMemory(from + 1, to, last));
    return rows -> {
      Probe probe = Probe.of(rows, lookup, plan);
      matcher.join(probe.rows(), index.search(probe.keys(), rows.size(), probe.hopeless(), keys));
    };
  }

  private Joined.Receiver router(Output output) {
    if (seeker != null) {
      return seeker.to(output);
    }
    Delivery delivery = owned(new Delivery(plan.outputs(), output, context));
    return new Router(plan, delivery, isRowByRow());
  }

  private <T extends Closeable> T owned(T resource) {
    resources.add(resource);
    return resource;
  }

  @Override
  public void close() throws IOException {
    Arrays.fill(indexes, null);
    for (Closeable resource : resources) {
      resource.close();
    }
  }
}
