package io.millrace.components.ojai;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Output;
import io.millrace.api.Rejects;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.Spill;
import io.millrace.api.data.Batch;
import io.millrace.api.data.ValueException;
import io.millrace.ojai.driver.document.FieldWriter;
import io.millrace.ojai.driver.document.Keys;
import io.millrace.ojai.driver.spi.Bulk;
import io.millrace.ojai.driver.spi.Entries;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.exceptions.EncodingException;
import org.ojai.exceptions.OjaiException;
import org.ojai.exceptions.TypeException;
import org.ojai.store.exceptions.DocumentExistsException;
import org.ojai.store.exceptions.DocumentNotFoundException;
import org.ojai.store.exceptions.IllegalMutationException;

/**
 * Writes to the embedded store in bulk. The store sorts the rows by their IDs before it applies
 * any, so those that it refuses are known, and rejected, only at the end.
 */
final class SortingWriter implements Sink.Writer<SortingWriter.Packed> {
  private static final int LARGEST_FIRST_BLOCK = 1 << 20;

  /** A bit set holds no more. */
  private static final int PAGE = 1 << 30;

  private final Target target;
  private final RowEncoder encoder;
  private final OjaiOutput.DataAction action;
  private final AtomicWrites transaction;

  /** The rows that may yet be rejected; null if none can be. */
  private final @Nullable Spill rows;

  /** For each batch, in the input's order, its number among those and how many rows it has. */
  private final List<int[]> batches = new ArrayList<>();

  private final List<BitSet> refused = new ArrayList<>();

  /** Why rows were refused, other than for their IDs. */
  private final Map<Long, OjaiException> misfits = new HashMap<>();

  private final FieldWriter updated = new FieldWriter();
  private volatile int bytesPerRow = 64;
  private @Nullable Bulk bulk;

  record Packed(Entries entries, int spilled) {}

  SortingWriter(Target target, RowEncoder encoder, AtomicWrites transaction) throws IOException {
    this.target = target;
    this.encoder = encoder;
    this.transaction = transaction;
    action = target.settings().actionOnData();
    SinkContext context = target.context();
    boolean rejects =
        switch (action) {
          case INSERT, REPLACE -> context.isLinked(Output.REJECT);
          case REPLACE_EXISTING, UPDATE -> true;
          case INSERT_OR_REPLACE, DELETE -> false;
        };
    rows = rejects ? context.spill(context.input()) : null;
  }

  @Override
  public void begin() {
    target.begin().store().close();
    try {
      bulk = transaction.bulk(target.table());
    } catch (OjaiException e) {
      throw Database.failure(target.table(), e);
    }
  }

  @Override
  public Packed encode(Batch batch, Rejects rejects) throws IOException {
    Entries entries =
        new Entries((int) Math.min(LARGEST_FIRST_BLOCK, (long) bytesPerRow * batch.size()));
    FieldWriter fields = new FieldWriter();
    int[] kept = new int[batch.size()];
    for (int row = 0; row < batch.size(); row++) {
      try {
        kept[entries.size()] = row;
        encoder.pack(batch, row, fields, entries);
      } catch (ValueException | EncodingException | TypeException e) {
        Target.rejectMisfit(batch, row, e, rejects);
      }
    }
    bytesPerRow = (entries.array().length - entries.room()) / batch.size() + 4;
    boolean keep = rows != null && entries.size() > 0;
    return new Packed(
        entries,
        keep
            ? requireNonNull(rows)
                .write(entries.size() == batch.size() ? batch : batch.select(kept, entries.size()))
            : -1);
  }

  @Override
  public void write(Packed packed, Rejects rejects) {
    if (packed.spilled() >= 0) {
      batches.add(new int[] {packed.spilled(), packed.entries().size()});
    }
    try {
      requireNonNull(bulk).add(packed.entries());
    } catch (OjaiException e) {
      throw Database.failure(target.table(), e);
    }
  }

  @Override
  public void end(Rejects rejects) throws IOException {
    try (Bulk sorted = requireNonNull(bulk)) {
      sorted.apply(this::change);
    } catch (OjaiException e) {
      throw Database.failure(target.table(), e);
    }
    long first = 0;
    for (int[] batch : refused.isEmpty() ? List.<int[]>of() : batches) {
      rejectFrom(batch[0], first, batch[1], rejects);
      first += batch[1];
    }
  }

  private byte @Nullable [] change(
      long number, byte[] key, byte @Nullable [] current, byte[] given) {
    return switch (action) {
      case INSERT_OR_REPLACE -> given;
      case DELETE -> null;
      case INSERT, REPLACE -> current == null ? given : refuse(number, key, current);
      case REPLACE_EXISTING -> current == null ? refuse(number, key, null) : given;
      case UPDATE ->
          current == null ? refuse(number, key, null) : update(number, key, current, given);
    };
  }

  private byte @Nullable [] update(long number, byte[] key, byte[] current, byte[] given) {
    try {
      return encoder.update(key, current, given, updated);
    } catch (EncodingException | TypeException | IllegalMutationException e) {
      misfits.put(number, e);
      return refuse(number, key, current);
    }
  }

  private byte @Nullable [] refuse(long number, byte[] key, byte @Nullable [] current) {
    if (rows == null) {
      throw target.unwantedDuplicate(Keys.idOf(key));
    }
    page(number).set((int) (number % PAGE));
    return current;
  }

  private BitSet page(long number) {
    while (refused.size() <= number / PAGE) {
      refused.add(new BitSet());
    }
    return refused.get((int) (number / PAGE));
  }

  private void rejectFrom(int spilled, long first, int size, Rejects rejects) throws IOException {
    boolean inserts =
        action == OjaiOutput.DataAction.INSERT || action == OjaiOutput.DataAction.REPLACE;
    OjaiException usual = inserts ? new DocumentExistsException() : new DocumentNotFoundException();
    Batch batch = null;
    for (int row = 0; row < size; row++) {
      long number = first + row;
      if (page(number).get((int) (number % PAGE))) {
        batch = batch == null ? requireNonNull(rows).read(spilled) : batch;
        target.refused(
            encoder.encode(batch, row, updated), misfits.getOrDefault(number, usual), rejects);
      }
    }
  }
}
