package io.millrace.components.formats.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import io.millrace.support.delimited.value.Patterns;
import java.util.List;
import java.util.Map;

/** Puts columns into one of XML. */
@Palette(
    name = "WriteXmlField",
    family = "Processing",
    help = "Makes one column of XML text from a row's columns, or from a run of rows.",
    aliases = {"tWriteXMLField", "tXMLMap"})
public final class WriteXmlField implements Transform<WriteXmlField.Settings> {
  public record Settings(
      @Setting(help = Packing.TARGET) String target,
      @Setting(help = XmlShape.LOOP, defaultValue = "/row") String loop,
      @Setting(help = "The columns that go into the XML. Unless set, all.", editor = Editor.COLUMN)
          List<String> columns,
      @Setting(help = XmlShape.PATHS) Map<String, String> paths,
      @Setting(help = Packing.KEEP, editor = Editor.COLUMN) List<String> keep,
      @Setting(
              help =
                  "Rows that follow one another with the same values here give one row, with one document.",
              editor = Editor.COLUMN)
          List<String> groupBy,
      @Setting(help = XmlShape.NAMESPACES, advanced = true) Map<String, String> namespaces,
      @Setting(help = XmlShape.MARKUP, editor = Editor.COLUMN, advanced = true) List<String> markup,
      @Setting(help = XmlShape.NULL_AS_EMPTY, defaultValue = "false", advanced = true)
          boolean nullAsEmpty,
      @Setting(help = Patterns.HELP, advanced = true) Map<String, String> patterns) {
    XmlShape shape(Schema input) {
      return new XmlShape(Packing.chosen(input, columns), loop, paths, namespaces, markup);
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Packing.pick(settings.columns(), "columns", planner);
    Patterns.check(settings.patterns(), planner);
    settings.shape(planner.input()).report(settings.paths(), settings.markup(), planner);
    if (planner.isKnown("loop")
        && !settings.groupBy().isEmpty()
        && settings.loop().lastIndexOf('/') < 1) {
      planner.problem("a group's rows need a root element around them, as in /order/item", "loop");
    }
    Packing.plan(
        Column.of(settings.target(), DataType.STRING),
        settings.keep(),
        settings.groupBy(),
        planner);
  }

  @Override
  public void trace(Settings settings, Tracer tracer) {
    Packing.trace(
        settings.target(),
        Packing.chosen(tracer.input(), settings.columns()),
        settings.keep(),
        settings.groupBy(),
        tracer);
  }

  @Override
  public Operator open(Settings settings, RunContext context) {
    Schema packed = Packing.chosen(context.input(), settings.columns());
    XmlShape shape = settings.shape(context.input());
    var style =
        new XmlEncoder.Style(UTF_8, null, settings.nullAsEmpty(), false, ".", settings.patterns());
    return new Packing(
        settings.groupBy(),
        context,
        () -> new Documents(new XmlEncoder(packed, shape, style), packed));
  }

  private record Documents(XmlEncoder xml, Schema packed) implements Packing.Packer {
    @Override
    public Packing.Rows rows(Batch batch) {
      return xml.new Rows(Packing.project(batch, packed))::add;
    }

    @Override
    public String end() {
      return xml.end(xml.depth());
    }
  }
}
