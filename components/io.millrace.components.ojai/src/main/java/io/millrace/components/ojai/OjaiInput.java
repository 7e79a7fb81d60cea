package io.millrace.components.ojai;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.support.document.DocumentMapping;
import io.millrace.support.hadoop.Cluster;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads documents as rows, through any OJAI driver. */
@Palette(
    name = "OjaiInput",
    family = "NoSQL",
    help =
        "Reads the documents of an OJAI store as rows, in _id order. A query picks documents, and a lone document column gets them whole.",
    aliases = {"tMapROjaiInput", "MapR-DB"})
public final class OjaiInput implements Source<OjaiInput.Settings> {
  private static final Schema WHOLE_DOCUMENTS = Schema.of(Column.of("doc", DataType.DOCUMENT));

  public record Settings(
      @Setting(
              help = OjaiUrl.HELP,
              label = "URL",
              defaultValue = OjaiUrl.DEFAULT,
              editor = Editor.URL)
          String url,
      @Setting(help = "The table's name or path, such as /apps/candidates.") String table,
      @Setting(help = "The fields to read. Without it, the column doc gets whole documents.")
          @Nullable Schema schema,
      @Setting(
              help =
                  "The parent of each column that is not a top-level field, such as city: home.address. The parent $ gives a document column the whole document.",
              editor = Editor.PARENT_PATHS)
          Map<String, String> mapping,
      @Setting(
              help =
                  "The condition that documents must meet, such as {age: {$ge: 30}} or OJAI's {\"$ge\": {\"age\": 30}}. {$context: NAME} stands for a context value.",
              editor = Editor.TEXT)
          @Nullable String query,
      @Setting(
              help =
                  "The paths that whole documents are cut down to, beside _id and the other columns' fields.")
          List<String> select,
      @Setting(help = "The most documents to read.", min = 0, advanced = true) @Nullable Long limit,
      @Setting(help = HBaseStore.HELP, label = "HBase cluster", advanced = true)
          @Nullable Cluster cluster,
      @Setting(help = MaprSettings.HELP, label = "MapR", advanced = true)
          @Nullable MaprSettings mapr) {
    Schema columns() {
      return schema == null ? WHOLE_DOCUMENTS : schema;
    }
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    OjaiUrl.plan(settings.url(), settings.table(), settings.mapr(), planner);
    HBaseStore.plan(settings.url(), settings.cluster(), planner);
    planner.output(Output.MAIN, settings.columns());
    DocumentMapping mapping = DocumentMapping.forReading(settings.columns(), settings.mapping());
    mapping.report(planner, "mapping");
    if (!settings.select().isEmpty() && !mapping.hasWhole()) {
      planner.problem(
          "select cuts down whole documents, which no column takes; the schema picks the fields already",
          "select");
    }
    if (settings.query() != null && planner.isKnown("query")) {
      try {
        new QueryText(settings.columns(), mapping, name -> standIn(name, planner))
            .toOjai(settings.query());
      } catch (IllegalArgumentException e) {
        planner.problem(String.valueOf(e.getMessage()), "query");
      }
    }
  }

  private static @Nullable Object standIn(String name, Planner planner) {
    if (!planner.hasContext(name)) {
      throw new IllegalArgumentException("the job has no context parameter '" + name + "'");
    }
    return null;
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws Exception {
    return DocumentRows.open(settings, context);
  }
}
