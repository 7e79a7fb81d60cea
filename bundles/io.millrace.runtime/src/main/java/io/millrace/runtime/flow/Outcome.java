package io.millrace.runtime.flow;

import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.runtime.spill.Frames;
import io.millrace.runtime.state.Tally;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a task went.
 *
 * @param sent what it sent through each exit
 * @param digest of all that it sent to other tasks
 * @param failed the component that failed, if one did
 */
record Outcome(
    List<Counts> counts,
    List<Sent> sent,
    long digest,
    List<String> notes,
    @Nullable String failed,
    String reason,
    String trace)
    implements Serializable {

  record Counts(
      String id,
      long rowsIn,
      long rejected,
      Map<String, Long> counters,
      Map<String, Long> outputs,
      long busyNanos,
      @Nullable String lastReject)
      implements Serializable {
    static Counts of(String id, Role role, Flow flow) {
      Tally tally = flow.run().tally(id);
      Map<String, Long> counters = role.countsInput() ? tally.counters() : Map.of();
      long rejected = counters.getOrDefault(Tally.REJECTED, 0L);
      return new Counts(
          id,
          role.countsInput() && flow.has(id) ? flow.node(id).rowsIn.get() : 0,
          rejected,
          counters,
          role.countsOutput() ? tally.outputs() : Map.of(),
          tally.busyNanos().get(),
          tally.errorMessage());
    }

    void addTo(Node node) {
      node.rowsIn.addAndGet(rowsIn);
      node.rowsRejected.addAndGet(rejected);
      counters.forEach((name, count) -> node.tally.counter(name).addAndGet(count));
      outputs.forEach(
          (name, count) -> {
            if (node.isLinked(name) || !name.equals(Output.REJECT)) {
              node.tally.output(name).addAndGet(count);
            }
          });
      node.tally.busyNanos().addAndGet(busyNanos);
      if (lastReject != null) {
        node.tally.errorMessage(lastReject);
      }
    }
  }

  /**
   * The rows of one exit.
   *
   * @param sample a frame of every {@code stride}th row, if they are to be sorted
   */
  record Sent(long rows, long bytes, byte @Nullable [] sample, long stride)
      implements Serializable {}

  static Outcome from(byte[] frame) throws IOException, ClassNotFoundException {
    try (ObjectInputStream in = new ObjectInputStream(Frames.content(frame))) {
      return (Outcome) in.readObject();
    }
  }

  byte[] toFrame() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(this);
    }
    return Frames.of(0, Frames.END, 0, ByteBuffer.wrap(bytes.toByteArray()));
  }

  /** Adds the task's counts to the driver's, and fails as the task did or as their sum demands. */
  void applyTo(Flow flow) {
    notes.forEach(flow.run()::note);
    counts.forEach(member -> member.addTo(flow.node(member.id())));
    if (failed != null) {
      throw ComponentFailure.of(
          failed, new JobException(reason, new IllegalStateException("in a task: " + trace)));
    }
    for (Counts member : counts) {
      Node node = flow.node(member.id());
      Long most = node.planned.errorSettings().maxRejects();
      if (most != null && node.rowsRejected.get() > most) {
        throw RejectBatches.tooMany(node, most, String.valueOf(member.lastReject()));
      }
    }
  }
}
