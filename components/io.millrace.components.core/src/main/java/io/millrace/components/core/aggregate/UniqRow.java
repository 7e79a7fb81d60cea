package io.millrace.components.core.aggregate;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.lineage.Use;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.api.spread.Keyed;
import io.millrace.components.core.Columns;
import java.util.List;

/** SQL's {@code DISTINCT ON}, with the duplicates kept apart. */
@Palette(
    name = "UniqRow",
    family = "Processing",
    help =
        "Sends one row of each key to main, and the others to duplicates. Both keep the input's order, and null equals null.",
    aliases = {"tUniqRow", "distinct", "deduplicate"})
public final class UniqRow implements Keyed<UniqRow.Settings> {
  static final String DUPLICATES = "duplicates";

  /** Which row of a key goes to main. */
  public enum Keep {
    FIRST,
    LAST
  }

  public record Settings(
      @Setting(
              help = "The columns that make a row's key. With none, all of them do.",
              editor = Editor.COLUMN)
          List<String> keys,
      @Setting(help = "Which of the rows with one key goes to main.", defaultValue = "first")
          Keep keep,
      @Setting(
              help = "The key columns in which letter case does not count.",
              editor = Editor.COLUMN)
          List<String> ignoreCase) {
    List<String> keysOf(Schema input) {
      return keys.isEmpty() ? input.names() : keys;
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    List<String> keys = Columns.check(planner, settings.keysOf(planner.input()), "keys");
    Columns.checkComparable(planner, keys, "keys");
    for (int i = 0; i < settings.ignoreCase().size(); i++) {
      String name = settings.ignoreCase().get(i);
      if (Columns.text(planner, name, "ignoreCase", i) >= 0 && !keys.contains(name)) {
        planner.problem("'" + name + "' is not among the keys", "ignoreCase", i);
      }
    }
    planner.output(Output.MAIN, planner.input());
    planner.output(DUPLICATES, planner.input());
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    tracer.dependsOn(Use.FILTER, settings.keysOf(tracer.input()));
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    return new Deduplication(settings, context);
  }

  @Override
  public boolean hasKeys(Settings settings) {
    return true;
  }

  @Override
  public long[] hashes(Settings settings, Batch rows) {
    return KeyHashes.of(rows, settings.keysOf(rows.schema()), settings.ignoreCase());
  }

  @Override
  public Settings carrying(Settings settings, Schema input, String place) {
    return new Settings(settings.keysOf(input), settings.keep(), settings.ignoreCase());
  }
}
