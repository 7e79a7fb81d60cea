package io.millrace.components.core.log;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Rejects;
import io.millrace.api.RunContext;
import io.millrace.api.Sink;
import io.millrace.api.data.Batch;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Prints the first rows of a flow, up to its limit, in a layout. */
final class Printer<T> implements Sink.Writer<Printer.Rendered<T>> {
  /** A batch and its text, which is left out where the limit may cut the batch short. */
  record Rendered<T>(Batch batch, @Nullable T text) {}

  private final Layout<T> layout;
  private final @Nullable String title;
  private final long limit;
  private final Console console;
  private final RunContext context;
  private long rows;

  Printer(Layout<T> layout, LogRow.Settings settings, Console console, RunContext context) {
    this.layout = layout;
    this.console = console;
    this.context = context;
    title = settings.title();
    limit = requireNonNullElse(settings.limit(), Long.MAX_VALUE);
  }

  @Override
  public void begin() {
    console.heldBackBy(layout);
    if (title != null) {
      console.print(TerminalText.visible(title) + "\n");
    }
    layout.begin();
  }

  @Override
  public Rendered<T> encode(Batch batch, Rejects rejects) throws IOException {
    return new Rendered<>(batch, limit == Long.MAX_VALUE ? layout.render(batch, rejects) : null);
  }

  @Override
  public void write(Rendered<T> rendered, Rejects rejects) throws IOException {
    Batch batch = rendered.batch();
    T text = rendered.text();
    if (text != null) {
      layout.print(text);
    } else if (rows < limit) {
      layout.print(
          layout.render(batch.slice(0, (int) Math.min(batch.size(), limit - rows)), rejects));
    }
    rows += batch.size();
  }

  @Override
  public void end(Rejects rejects) {
    console.heldBackBy(null);
    layout.end();
    if (rows > limit) {
      context.note("printed the first " + limit + " of " + rows + " rows");
    }
  }
}
