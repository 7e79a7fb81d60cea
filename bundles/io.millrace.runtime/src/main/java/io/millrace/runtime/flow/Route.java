package io.millrace.runtime.flow;

import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.runtime.engine.Workers;
import io.millrace.runtime.spill.Frames;
import java.io.Serializable;
import java.util.function.Consumer;

/** Sends on the rows that a task has stored. */
interface Route extends Serializable {
  Sender open(Workers.Site site, Consumer<byte[]> output);

  /** Takes one partition's frames. */
  interface Sender {
    void accept(byte[] frame);

    default void end() {}
  }

  /** A sender of rows in a schema through a dealer. */
  static Sender dealing(Schema schema, Dealer dealer, Consumer<Batch> deal) {
    return new Sender() {
      @Override
      public void accept(byte[] frame) {
        deal.accept(Frames.rows(frame, schema));
      }

      @Override
      public void end() {
        dealer.end();
      }
    };
  }

  /** Leaves the frames as they are. */
  record Straight() implements Route {
    @Override
    public Sender open(Workers.Site site, Consumer<byte[]> output) {
      return output::accept;
    }
  }
}
