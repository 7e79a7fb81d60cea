package io.millrace.components.core.convert;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Transform;
import io.millrace.api.control.Trait;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BytesVector;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.expression.Frame;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.lineage.Use;
import io.millrace.api.settings.Setting;
import io.millrace.components.core.Routing;
import io.millrace.support.delimited.value.NumberStyle;

/** Tries a conversion, and keeps only its verdict. */
@Palette(
    name = "SchemaComplianceCheck",
    family = "Processing",
    help =
        "Passes on, unchanged, the rows whose values would fit the given types, lengths and patterns. The others are rejected, with every fault named.",
    aliases = {"tSchemaComplianceCheck", "validate"})
public final class SchemaComplianceCheck implements Transform<SchemaComplianceCheck.Settings> {
  public record Settings(
      @Setting(
              help =
                  "The columns to check, each with what it must fit, such as string(20) required.")
          Schema columns,
      @Setting(
              help = "Count empty text as null, so that it fails a required column.",
              defaultValue = "true")
          boolean emptyIsNull,
      @Setting(
              help = "What stands before a number's fraction in text: a point or a comma.",
              defaultValue = ".",
              advanced = true)
          String decimalSeparator,
      @Setting(
              help = "What may stand between a number's groups of digits in text.",
              defaultValue = "",
              advanced = true)
          String thousandsSeparator) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Conversions.check(
        settings.columns(), settings.decimalSeparator(), settings.thousandsSeparator(), planner);
    planner.output(Output.MAIN, planner.input());
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.STATELESS;
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    tracer.dependsOn(Use.FILTER, settings.columns().names());
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    NumberStyle style =
        Conversions.style(settings.decimalSeparator(), settings.thousandsSeparator());
    Conversions conversions = new Conversions(context.input(), settings.columns(), style, null);
    return output ->
        (batch, position) -> {
          Frame frame = Frame.of(batch);
          conversions.apply(settings.emptyIsNull() ? withoutEmptyText(batch) : batch, frame);
          Routing.emitOrReject(output, batch, frame, batch);
        };
  }

  private static Batch withoutEmptyText(Batch rows) {
    return Batch.lazy(
        rows.schema(),
        rows.size(),
        index -> {
          if (!(rows.column(index) instanceof BytesVector text)
              || text.type().kind() != Kind.STRING) {
            return rows.column(index);
          }
          boolean[] nulls = new boolean[text.size()];
          boolean any = false;
          for (int row = 0; row < nulls.length; row++) {
            nulls[row] = text.isNull(row) || text.lengths()[row] == 0;
            any |= nulls[row];
          }
          return any
              ? new BytesVector(
                  text.type(), text.size(), nulls, text.data(), text.starts(), text.lengths())
              : text;
        });
  }
}
