package io.millrace.runtime.flow;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A row link of a running subjob. While its reader is not ready, it holds the rows. */
final class Edge {
  private final Node producer;
  private final @Nullable Node consumer;
  private final @Nullable String lookup;
  private final Schema schema;
  private final Flow flow;
  private @Nullable HeldRows held;
  private @Nullable Consumer<Batch> loop;

  /**
   * Makes a link.
   *
   * @param consumer null for rows that are held until the subjob has ended, for a forEach
   * @param lookup the link's name, if it is a lookup
   */
  Edge(Node producer, @Nullable Node consumer, @Nullable String lookup, Schema schema, Flow flow) {
    this.producer = producer;
    this.consumer = consumer;
    this.lookup = lookup;
    this.schema = schema;
    this.flow = flow;
  }

  Node producer() {
    return producer;
  }

  @Nullable Node consumer() {
    return consumer;
  }

  /** Where its reader stands in the file. A loop comes last. */
  int place() {
    return consumer == null ? Integer.MAX_VALUE : consumer.planned.step().place();
  }

  @Nullable String lookup() {
    return lookup;
  }

  /** The columns as the reader knows them. A sink that tasks share gets their pieces instead. */
  Schema schema() {
    return consumer instanceof SinkNode && consumer.isRemote() ? SinkNode.PIECES : schema;
  }

  /** Whether its rows stay among an engine's tasks, so that none comes this way. */
  boolean isRemote() {
    return consumer != null && consumer.isRemote() && producer.emitsInTasks();
  }

  /** Whether rows can go straight to the reader. */
  boolean isOpen() {
    return held == null && consumer != null && consumer.takes(this);
  }

  boolean canReplay() {
    return held != null && consumer != null && consumer.takes(this);
  }

  boolean hasEnded() {
    return held == null && producer.isDone();
  }

  /** Has a forEach take the rows as they come, so that none is held. */
  void interleave(@Nullable Consumer<Batch> iterations) {
    loop = iterations;
  }

  boolean isInterleaved() {
    return loop != null;
  }

  void hold(Batch batch) throws IOException {
    if (loop != null) {
      loop.accept(batch);
      return;
    }
    if (held == null) {
      held = consumer == null ? new HeldRows(schema, flow.run()) : flow.hold(schema());
    }
    held.add(batch);
  }

  /** Hands over the rows held so far, if any. */
  @Nullable HeldRows release() {
    HeldRows rows = held;
    held = null;
    return rows;
  }
}
