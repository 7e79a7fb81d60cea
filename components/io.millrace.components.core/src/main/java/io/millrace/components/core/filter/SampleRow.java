package io.millrace.components.core.filter;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Transform;
import io.millrace.api.settings.Setting;
import io.millrace.components.core.Routing;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Chooses rows by their number in the input. */
@Palette(
    name = "SampleRow",
    family = "Processing",
    help =
        "Sends some rows to main, chosen by their number or at random, and the others to else. A row must pass each setting that is given.",
    aliases = {"tSampleRow", "limit", "head", "top"})
public final class SampleRow implements Transform<SampleRow.Settings> {
  private static final String ELSE = "else";

  public record Settings(
      @Setting(
              help =
                  "Row numbers and ranges, counted from 1, such as 1,5,10..20 or 100.. for all from the hundredth.")
          @Nullable String rows,
      @Setting(
              help = "Take the first row, and then each that is this many further on.",
              defaultValue = "1",
              min = 1)
          long every,
      @Setting(help = "The chance of each row, from 0 to 1.", defaultValue = "1") double fraction,
      @Setting(
              help = "The same seed draws the same rows of the same input.",
              defaultValue = "0",
              advanced = true)
          long seed) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    try {
      if (settings.rows() != null && planner.isKnown("rows")) {
        RowRanges.parse(settings.rows());
      }
    } catch (IllegalArgumentException e) {
      planner.problem(requireNonNull(e.getMessage()), "rows");
    }
    if (!(settings.fraction() >= 0 && settings.fraction() <= 1)) {
      planner.problem("fraction must be from 0 to 1, such as 0.05 for 5%", "fraction");
    }
    planner.output(Output.MAIN, planner.input());
    planner.output(ELSE, planner.input());
    planner.sequential();
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    RowRanges ranges = RowRanges.parse(requireNonNullElse(settings.rows(), "1.."));
    SplittableRandom random = new SplittableRandom(settings.seed());
    AtomicLong seen = new AtomicLong();
    return output ->
        (batch, position) -> {
          long before = seen.getAndAdd(batch.size());
          boolean[] taken = ranges.among(before + 1, batch.size());
          for (int row = 0; row < taken.length; row++) {
            taken[row] =
                taken[row]
                    && (settings.every() == 1 || (before + row) % settings.every() == 0)
                    && random.nextDouble() < settings.fraction();
          }
          Routing.emit(output, Output.MAIN, batch, taken, true);
          Routing.emit(output, ELSE, batch, taken, false);
        };
  }
}
