package io.millrace.components.formats.json;

import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Transform;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.lineage.Tracer;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.formats.fields.Packing;
import io.millrace.components.formats.fields.TextFormat;
import io.millrace.support.delimited.value.Patterns;
import io.millrace.support.document.DocumentMapping;
import java.util.List;
import java.util.Map;

/** Puts columns into one of JSON. */
@Palette(
    name = "WriteJsonField",
    family = "Processing",
    help = "Makes one column of JSON from a row's columns, or from a run of rows.",
    aliases = {"tWriteJSONField"})
public final class WriteJsonField implements Transform<WriteJsonField.Settings> {
  /** The type of the column that is made. */
  public enum As {
    STRING,
    OBJECT
  }

  public record Settings(
      @Setting(help = Packing.TARGET) String target,
      @Setting(
              help = "The columns that go into the object. Unless set, all but those of groupBy.",
              editor = Editor.COLUMN)
          List<String> columns,
      @Setting(help = JsonEncoder.MAPPING, editor = Editor.PARENT_PATHS)
          Map<String, String> mapping,
      @Setting(help = Packing.KEEP, editor = Editor.COLUMN) List<String> keep,
      @Setting(
              help =
                  "Rows that follow one another with the same values here give one row, with an array of their objects.",
              editor = Editor.COLUMN)
          List<String> groupBy,
      @Setting(
              help =
                  "string: JSON text. object: maps and lists, which a later JSON output nests instead of quoting.",
              defaultValue = "string")
          As as,
      @Setting(help = JsonEncoder.OMIT_NULLS, defaultValue = "false", advanced = true)
          boolean omitNulls,
      @Setting(help = Patterns.HELP, advanced = true) Map<String, String> patterns) {
    Schema packed(Schema input) {
      return Packing.chosen(
          input,
          columns.isEmpty()
              ? input.names().stream().filter(name -> !groupBy.contains(name)).toList()
              : columns);
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Packing.pick(settings.columns(), "columns", planner);
    DocumentMapping.forWriting(settings.packed(planner.input()), settings.mapping())
        .report(planner, "mapping");
    Patterns.check(settings.patterns(), planner);
    DataType type = settings.as() == As.STRING ? DataType.STRING : DataType.OBJECT;
    Packing.plan(Column.of(settings.target(), type), settings.keep(), settings.groupBy(), planner);
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    Packing.trace(
        settings.target(),
        settings.packed(tracer.input()),
        settings.keep(),
        settings.groupBy(),
        tracer);
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    Schema packed = settings.packed(context.input());
    JsonEncoder objects =
        new JsonEncoder(packed, settings.mapping(), settings.omitNulls(), settings.patterns());
    boolean grouped = !settings.groupBy().isEmpty();
    return new Packing(
        settings.groupBy(),
        context,
        () ->
            new Packing.Packer() {
              @Override
              public Packing.Rows rows(Batch batch) {
                TextFormat.RowEncoder rows = objects.encoder(Packing.project(batch, packed));
                return (row, first, out) -> {
                  if (grouped) {
                    out.append((byte) (first ? '[' : ','));
                  }
                  rows.write(row, out);
                };
              }

              @Override
              public String end() {
                return grouped ? "]" : "";
              }
            });
  }
}
