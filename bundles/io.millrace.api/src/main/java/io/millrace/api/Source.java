package io.millrace.api;

import io.millrace.api.data.Schema;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A component that reads rows from outside the job. */
public interface Source<S extends Record> extends Component<S> {
  /**
   * Called when the subjob starts, before any of its sinks is opened. Reading starts later, so what
   * is costly to hold should wait for the first {@link Splits#next}.
   */
  Rows open(S settings, RunContext context) throws Exception;

  /** An open source. It is always closed, whether or not it was read. */
  interface Rows extends Splits {
    /** The schema that {@code plan} declared, or else the one found in the file or table. */
    Schema schema();

    static Rows of(Schema schema, Splits splits) {
      return new Rows() {
        @Override
        public Schema schema() {
          return schema;
        }

        @Override
        public @Nullable Split next() throws Exception {
          return splits.next();
        }

        @Override
        public double progress() {
          return splits.progress();
        }

        @Override
        public void close() throws IOException {
          splits.close();
        }
      };
    }
  }
}
