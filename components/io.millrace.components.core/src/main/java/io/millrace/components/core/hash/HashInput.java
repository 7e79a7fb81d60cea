package io.millrace.components.core.hash;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.Splits;
import io.millrace.api.data.Schema;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.settings.Setting;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link HashOutput} kept. */
@Palette(
    name = "HashInput",
    family = "Processing",
    help = "Gives the rows that a HashOutput of an earlier subjob kept, in their order.",
    aliases = {"tHashInput", "tBufferInput", "cache", "buffer"})
public final class HashInput implements Source<HashInput.Settings> {
  public record Settings(
      @Setting(
              help =
                  "The name that the rows are kept under, which is the HashOutput's ID unless it sets another.")
          String name,
      @Setting(
              help =
                  "The columns, which are needed where an expression reads them. They take the kept columns' places in order.")
          @Nullable Schema schema,
      @Setting(help = "Forget the rows once this subjob has committed.", defaultValue = "false")
          boolean clear) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    if (settings.schema() != null) {
      planner.output(Output.MAIN, settings.schema());
    }
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    tracer.recalls(settings.name());
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws Exception {
    Shelf shelf = Shelf.named(settings.name(), context);
    Shelf.Content content = shelf.content();
    if (content == null) {
      if (settings.schema() == null || !(context.allowEmpty() || context.isTrial())) {
        throw new JobException(
            "no HashOutput has kept rows as '"
                + settings.name()
                + "' yet; run this subjob after that one, or set schema and allowEmpty if it may not run");
      }
      return Rows.of(settings.schema(), Splits.NONE);
    }
    Schema schema = requireNonNullElse(settings.schema(), content.schema());
    content.requireFit(schema);
    if (settings.clear()) {
      context.afterCommit(() -> shelf.forget(content));
    }
    List<Splits.Split> splits = new ArrayList<>();
    for (int number : content.batches()) {
      splits.add(output -> output.emit(content.read(number, schema)));
    }
    return Rows.of(schema, Splits.of(splits));
  }
}
