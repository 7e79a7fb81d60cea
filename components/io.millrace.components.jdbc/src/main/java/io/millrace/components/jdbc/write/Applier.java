package io.millrace.components.jdbc.write;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Kind;
import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.sql.Loader;
import io.millrace.components.jdbc.sql.TableName;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Applies chunks to a table by the fastest way that the database has. Whichever way a row takes,
 * only a statement of its own can get it rejected, so rows and rejects are the same on all.
 */
final class Applier implements ChunkQueue.Consumer {
  /** Fewer suspects than this are quicker to try from here. */
  private static final int FEWEST_TRIALS = 16;

  private final Session session;
  private final Shape shape;
  private final TableName table;
  private final Isolator isolator;
  private final @Nullable Loader loader;
  private @Nullable Scratch scratch;
  private @Nullable Screen screen;
  private final @Nullable KeyOrder keyOrder;
  private @Nullable TrialsOnServer trials;
  private boolean scratchTried;
  private boolean trialsTried;

  /** Whether the last chunk had rows that were refused, so that the next probably has too. */
  private volatile boolean screening;

  Applier(Session session, Shape shape, TableName table, Write write) throws SQLException {
    this.session = session;
    this.shape = shape;
    this.table = table;
    isolator =
        new Isolator(
            session, new RowChange(session, shape), write.batchSize(), write.rejectUnmatched());
    loader = write.bulk() ? session.dialect().loader(session.connection(), table) : null;
    keyOrder = write.bulk() ? KeyOrder.of(session, shape, table) : null;
  }

  Isolator isolator() {
    return isolator;
  }

  @Override
  public boolean streams() {
    return loader != null && shape.action() == DataAction.INSERT && !screening;
  }

  @Override
  public void prepare(Chunk chunk) {
    chunk.merged();
    if (loader != null && shape.action().needsKey()) {
      chunk.repeats(shape.key());
    }
  }

  @Override
  public void apply(Chunk chunk) throws SQLException {
    if (keyOrder != null) {
      Batch merged = chunk.merged();
      isolator.apply(chunk, merged, keyOrder.of(merged));
    } else if (loader == null) {
      isolator.apply(chunk);
    } else if (shape.action() != DataAction.INSERT) {
      Scratch stage = chunk.size() < Isolator.FEWEST_IN_BULK ? null : stage(loader);
      if (stage == null) {
        isolator.apply(chunk);
      } else {
        stage.clear();
        List<String> key = shape.binding().names(shape.key());
        sift(
            chunk,
            loader,
            rows -> session.matchingByKey(shape.table(), key, () -> applyThrough(stage, rows)));
      }
    } else if (screening || isolator.attempt(false, () -> load(loader, chunk.batches())) != null) {
      screening = true;
      sift(chunk, loader, rows -> load(loader, List.of(rows)));
    }
    isolator.settle();
  }

  private Outcome load(Loader fastest, Iterable<Batch> batches) throws SQLException {
    Outcome outcome = new Outcome();
    outcome.inserted = fastest.load(shape.table(), shape.columns(), batches);
    return outcome;
  }

  private @Nullable Scratch stage(Loader fastest) throws SQLException {
    if (!scratchTried) {
      scratchTried = true;
      scratch =
          Scratch.create(
              session, fastest, shape, IntStream.range(0, shape.columns().size()).toArray());
    }
    return scratch;
  }

  private Outcome applyThrough(Scratch stage, Batch rows) throws SQLException {
    stage.fill(rows);
    SetStatements statements = stage.statements(shape);
    boolean textKey =
        shape.binding().columns(shape.key()).stream().anyMatch(key -> key.kind() == Kind.STRING);
    if (textKey && statements.hasRepeatedKey()) {
      throw Refusal.repeatedKey();
    }
    Outcome outcome = new Outcome();
    SetStatements rest = statements.changeMatched(outcome);
    if (shape.action() == DataAction.UPDATE) {
      outcome.unmatched.or(stage.find(rest.fromUnmatched()));
    }
    rest.insertUnmatched(outcome);
    return outcome;
  }

  /** Applies the plain rows in bulk, and then the others, in order, by statements of their own. */
  private void sift(Chunk chunk, Loader fastest, Change bulk) throws SQLException {
    Batch merged = chunk.merged();
    BitSet apart = Keys.withNulls(merged, shape.key());
    if (shape.action().needsKey()) {
      apart.or(chunk.repeats(shape.key()));
    }
    boolean screened = screening || shape.action() == DataAction.DELETE;
    if (screening) {
      screen(merged, fastest, apart);
    }
    int[] plain = Keys.others(apart, merged.size()).stream().toArray();
    boolean refused = plain.length > 0 && isolator.attempt(bulk, chunk, merged, plain) != null;
    if (refused && !screened) {
      screen(merged, fastest, apart);
      plain = Keys.others(apart, merged.size()).stream().toArray();
      isolator.isolate(chunk, merged, plain, bulk, plain.length);
    } else if (refused) {
      isolator.isolate(chunk, merged, plain, bulk, Math.max(1, plain.length / 8));
    }
    int[] singly = apart.stream().toArray();
    Change onServer = singly.length < FEWEST_TRIALS ? null : trials(fastest);
    if (onServer == null || isolator.attempt(onServer, chunk, merged, singly) != null) {
      isolator.isolate(chunk, merged, singly, null, 1);
    }
  }

  private @Nullable Change trials(Loader fastest) throws SQLException {
    if (!trialsTried
        && shape.action() == DataAction.INSERT
        && session.dialect().has(Dialect.Trait.POSTGRES_LANGUAGE)) {
      trialsTried = true;
      isolator.settle();
      Scratch stage = stage(fastest);
      trials = stage == null ? null : TrialsOnServer.create(session, shape, stage);
    }
    return trials;
  }

  private void screen(Batch merged, Loader fastest, BitSet apart) throws SQLException {
    isolator.settle();
    if (screen == null) {
      screen = new Screen(session, fastest, shape, table);
    }
    BitSet suspects = screen.suspects(merged);
    screening = !suspects.isEmpty();
    apart.or(suspects);
  }

  void close() throws SQLException {
    session.closeStatements();
    if (trials != null) {
      trials.drop();
    }
    if (scratch != null) {
      scratch.drop();
    }
    if (screen != null) {
      screen.close();
    }
  }
}
