package io.millrace.runtime.flow;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.spread.Joining;
import io.millrace.runtime.engine.Workers;
import io.millrace.runtime.spill.Frames;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A lookup of a transform that tasks run. Its size decides whether it is broadcast or shuffled.
 * Rows that tasks have made reach the driver only to be broadcast.
 */
final class LookupRows {
  /** Rows are shared in pieces, so that neither the driver nor a task has to hold them all. */
  private static final int BYTES_PER_PIECE = 8 << 20;

  private final String link;
  private final Schema schema;
  private final Joining.@Nullable Key key;
  private final Workers workers;
  private final List<Workers.Shared> pieces = new ArrayList<>();
  private final List<byte[]> piece = new ArrayList<>();
  private long pieceBytes;
  private long bytes;
  private @Nullable Stored stored;

  /** Without a key, it is broadcast at any size. */
  LookupRows(String link, Schema schema, Joining.@Nullable Key key, Workers workers) {
    this.link = link;
    this.schema = schema;
    this.key = key;
    this.workers = workers;
  }

  static byte[] frameOf(Batch rows) {
    return Frames.of(0, Frames.SHUFFLED, 0, rows);
  }

  /** Takes the next of the driver's rows. */
  void add(byte[] frame) throws Exception {
    bytes += frame.length;
    share(frame);
  }

  /** Takes all rows from tasks. */
  void add(Stored rows) throws Exception {
    bytes = rows.bytes();
    if (isShuffled()) {
      stored = rows;
    } else {
      rows.forEach(batch -> share(frameOf(batch)));
    }
  }

  private void share(byte[] frame) throws Exception {
    piece.add(frame);
    pieceBytes += frame.length;
    if (pieceBytes >= BYTES_PER_PIECE) {
      flush();
    }
  }

  void flush() throws Exception {
    if (!piece.isEmpty()) {
      pieces.add(workers.share(piece.toArray(new byte[0][])));
      piece.clear();
      pieceBytes = 0;
    }
  }

  String link() {
    return link;
  }

  Schema schema() {
    return schema;
  }

  long bytes() {
    return bytes;
  }

  boolean isLarge() {
    return bytes > workers.mostSharedBytes();
  }

  boolean isShuffled() {
    return key != null && isLarge();
  }

  List<String> needs() {
    return requireNonNull(key).needs();
  }

  List<Workers.Shared> pieces() {
    return pieces;
  }

  Workers.Dataset routed(Route route) throws Exception {
    return stored != null ? stored.routed(route) : workers.of(pieces).map(new FromPiece(route));
  }

  private record FromPiece(Route route) implements Workers.Task {
    @Override
    public void run(Workers.Site site, Iterator<?> input, Consumer<byte[]> output) {
      Route.Sender sender = route.open(site, output);
      Stream.of(((Workers.Shared) input.next()).frames()).forEach(sender::accept);
      sender.end();
    }
  }
}
