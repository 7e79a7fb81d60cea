package io.millrace.runtime.flow;

import io.millrace.api.JobException;
import io.millrace.api.data.Schema;
import io.millrace.api.spread.Shareable;
import io.millrace.runtime.engine.Workers;
import io.millrace.runtime.spill.Frames;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32;

/**
 * The rows that a segment's tasks leave on the workers. It can be used once they have all ended.
 */
record Stored(Segment origin, int channel, Schema schema) implements Shareable.KeptRows {
  static final int ALL_CHANNELS = -1;

  List<Outcome.Sent> sent() {
    return origin.outcomes().stream().map(outcome -> outcome.sent().get(channel)).toList();
  }

  @Override
  public long bytes() {
    return sent().stream().mapToLong(Outcome.Sent::bytes).sum();
  }

  @Override
  public long count() {
    return sent().stream().mapToLong(Outcome.Sent::rows).sum();
  }

  int partitions() {
    return origin.outcomes().size();
  }

  Workers.Dataset routed(Route route) {
    long[] digests = origin.outcomes().stream().mapToLong(Outcome::digest).toArray();
    return origin.frames().map(new Checked(route, channel, digests));
  }

  Workers.Dataset frames() {
    return routed(new Route.Straight());
  }

  @Override
  public void forEach(Shareable.Receiver receiver) throws Exception {
    try (Workers.Results results = frames().fetch()) {
      for (int partition = 0; partition < partitions(); partition++) {
        for (Iterator<byte[]> frames = results.read(partition); frames.hasNext(); ) {
          receiver.accept(Frames.rows(frames.next(), schema));
        }
      }
    }
  }

  @Override
  public Object inPlace() {
    return frames().batches(schema);
  }

  /**
   * Rows of two attempts that differ must never mix, and the driver has counted the first one's.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Checked(Route route, int channel, long[] digests) implements Workers.Task {
    @Override
    public void run(Workers.Site site, Iterator<?> input, Consumer<byte[]> output) {
      Route.Sender sender = route.open(site, output);
      CRC32 digest = new CRC32();
      while (input.hasNext()) {
        byte[] frame = (byte[]) input.next();
        if (Frames.kind(frame) == Frames.SHUFFLED) {
          digest.update(frame);
          if (channel == ALL_CHANNELS || Frames.channel(frame) == channel) {
            sender.accept(frame);
          }
        }
      }
      sender.end();
      if (digest.getValue() != digests[site.partition()]) {
        throw new JobException(
            "a lost task was run again and gave other rows, or another order; run the job again");
      }
    }
  }
}
