package io.millrace.runtime.flow;

import io.millrace.api.Link;
import io.millrace.api.Planner;
import io.millrace.api.Rejects;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.data.Batch;
import io.millrace.runtime.UsageException;
import io.millrace.runtime.job.Scope;
import io.millrace.runtime.job.Step;
import io.millrace.runtime.job.Subjob;
import io.millrace.runtime.state.Run;
import io.millrace.support.text.Json;
import io.millrace.support.text.Names;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** A sink added to a dry run, which prints a link's first rows as JSON Lines and then stops it. */
public final class Preview extends Step<Preview.Limit> {
  /** How many rows to print. */
  public record Limit(long rows) {}

  /** Ends the flow once there are enough rows. */
  private static final class Enough extends RuntimeException {
    Enough() {
      super(null, null, false, false);
    }
  }

  private final Limit limit;

  private Preview(String link, long rows) {
    super("preview of " + link, "Preview", new Printer());
    limit = new Limit(rows);
    from(link);
  }

  /**
   * Runs what leads to a link, and nothing else.
   *
   * @throws ComponentFailure if that fails
   */
  public static void print(Run run, String link, long rows) {
    String component = Link.parse(link).component();
    for (Subjob subjob : run.job().subjobs()) {
      if (subjob.has(component)) {
        List<Step<?>> steps = subjob.upTo(component);
        steps.add(new Preview(link, rows));
        run.scope().start();
        try {
          new Flow(run, steps, true, List.of()).execute();
        } catch (ComponentFailure e) {
          if (!(e.reason() instanceof Enough)) {
            throw e;
          }
        }
        return;
      }
    }
    throw new UsageException(
        "the job has no component '"
            + component
            + "'"
            + Names.hint(component, run.tallies().keySet()));
  }

  @Override
  public Limit settings(Scope scope) {
    return limit;
  }

  private static final class Printer implements Sink<Limit> {
    @Override
    public Class<Limit> settings() {
      return Limit.class;
    }

    @Override
    public void plan(Limit limit, Planner planner) {}

    @Override
    public Writer<?> open(Limit limit, SinkContext context) {
      return new BatchWriter() {
        private long left = limit.rows();

        @Override
        public void write(Batch batch, Rejects rejects) throws IOException {
          int count = (int) Math.min(left, batch.size());
          try (var json = Json.generator(context.standardOutput())) {
            Json.writeLines(json, batch.slice(0, count));
          }
          left -= count;
          if (left == 0) {
            throw new Enough();
          }
        }
      };
    }
  }
}
