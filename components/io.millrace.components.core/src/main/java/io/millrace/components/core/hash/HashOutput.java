package io.millrace.components.core.hash;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Component;
import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.Rejects;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.Spill;
import io.millrace.api.Transaction;
import io.millrace.api.control.Held;
import io.millrace.api.control.Trait;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.settings.Setting;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps rows for later subjobs. */
@Palette(
    name = "HashOutput",
    family = "Processing",
    help =
        "Keeps rows under a name until the job ends, in a temporary file, for a HashInput of a later subjob. It passes its input on.",
    aliases = {"tHashOutput", "tBufferOutput", "cache", "buffer"})
public final class HashOutput implements Sink<HashOutput.Settings> {
  public record Settings(
      @Setting(help = "The name to keep the rows under. Unless set, the component's ID.")
          @Nullable String name,
      @Setting(
              help =
                  "Add to the rows that the name has, as in a loop. Otherwise they are replaced.",
              defaultValue = "false")
          boolean append) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.RUNS_IN_TESTS || trait == Trait.KEEPS_ROWS_FOR_LATER;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    planner.output(Output.MAIN, planner.input());
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    tracer.keeps(settings.name());
  }

  @Override
  public Writer<?> open(Settings settings, SinkContext context) throws Exception {
    String name = requireNonNullElse(settings.name(), context.componentId());
    Shelf shelf = Shelf.named(name, context);
    context.control().hold(new Kept(context.componentId()));
    if (!settings.append() && !shelf.claim(context.control().parallelIteration())) {
      throw new JobException(
          "another iteration of a parallel loop also keeps rows as '"
              + name
              + "', so each could read the other's; put a value of the iteration in name, or set append");
    }
    Schema schema = context.input();
    Staged staged =
        context.transaction(
            shelf,
            Staged.class,
            () ->
                new Staged(
                    context.componentId(),
                    shelf,
                    schema,
                    settings.append()
                        ? shelf.fileToAppendTo(schema, context)
                        : context.spillForJob(schema),
                    new ArrayList<>()));
    if (!staged.first().equals(context.componentId())
        && !(settings.append() && Shelf.alike(staged.schema(), schema))) {
      throw new JobException(
          staged.first()
              + " also keeps rows as '"
              + name
              + "'; set append and give both the same columns, or choose another name");
    }
    return new Writer<Integer>() {
      @Override
      public Integer encode(Batch batch, Rejects rejects) throws IOException {
        return staged.file().write(batch);
      }

      @Override
      public void write(Integer number, Rejects rejects) {
        staged.batches().add(number);
      }
    };
  }

  /** Batches that are in the file, but that no reader is told of before the commit. */
  private record Staged(String first, Shelf shelf, Schema schema, Spill file, List<Integer> batches)
      implements Transaction {
    @Override
    public void commit() throws IOException {
      shelf.add(file, schema, batches);
    }

    @Override
    public boolean lasts() {
      return false;
    }

    @Override
    public void abort() {
      batches.clear();
    }
  }

  private record Kept(String component) implements Held {
    @Override
    public List<String> unsaved() {
      return List.of(component);
    }

    @Override
    public boolean mattersTo(Component<?> later) {
      return later instanceof HashInput || later instanceof RowLoop;
    }
  }
}
