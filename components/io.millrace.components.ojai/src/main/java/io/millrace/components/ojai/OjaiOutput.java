package io.millrace.components.ojai;

import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.Sink;
import io.millrace.api.SinkContext;
import io.millrace.api.TableAction;
import io.millrace.api.data.Kind;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.support.document.DocumentMapping;
import io.millrace.support.hadoop.Cluster;
import io.millrace.support.text.Names;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes rows as documents, through any OJAI driver. */
@Palette(
    name = "OjaiOutput",
    family = "NoSQL",
    help =
        "Inserts, replaces, updates or deletes documents in an OJAI store. Each row is one document, identified by its _id column.",
    aliases = {"tMapROjaiOutput", "MapR-DB"},
    inputColumns = "_id: string key")
public final class OjaiOutput implements Sink<OjaiOutput.Settings> {
  /** What is done with each row's document. */
  public enum DataAction {
    INSERT,
    REPLACE,
    INSERT_OR_REPLACE,
    REPLACE_EXISTING,
    UPDATE,
    DELETE
  }

  public record Settings(
      @Setting(
              help = OjaiUrl.HELP,
              label = "URL",
              defaultValue = OjaiUrl.DEFAULT,
              editor = Editor.URL)
          String url,
      @Setting(help = "The table's name or path, such as /apps/candidates.") String table,
      @Setting(
              help = "What is done to the table before any document is written.",
              defaultValue = "none")
          TableAction actionOnTable,
      @Setting(
              help =
                  "What is done with each document, by its _id. replace swaps the table's whole content for the input; replaceExisting replaces, and update merges into, documents that are there already.",
              defaultValue = "insert")
          DataAction actionOnData,
      @Setting(
              help =
                  "The parent of each column that is not a top-level field, such as city: home.address. The parent $ makes a document column's fields the document's own.",
              editor = Editor.PARENT_PATHS)
          Map<String, String> mapping,
      @Setting(
              help = "Send documents in groups. Otherwise each is sent and flushed alone.",
              defaultValue = "true")
          boolean bulkWrite,
      @Setting(
              help = "The most documents in a group. The embedded store takes all as one.",
              defaultValue = "10000",
              min = 1,
              shownWhen = "bulkWrite")
          int bulkWriteSize,
      @Setting(
              help =
                  "Columns to store as text, such as times that are finer than OJAI's milliseconds. OjaiInput reads them back exactly.",
              editor = Editor.COLUMN,
              advanced = true)
          List<String> textColumns,
      @Setting(
              help =
                  "How many seconds to wait while another job writes to the same embedded store.",
              defaultValue = "600",
              min = 0,
              advanced = true)
          int waitSeconds,
      @Setting(help = HBaseStore.HELP, label = "HBase cluster", advanced = true)
          @Nullable Cluster cluster,
      @Setting(help = MaprSettings.HELP, label = "MapR", advanced = true)
          @Nullable MaprSettings mapr) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    OjaiUrl.plan(settings.url(), settings.table(), settings.mapr(), planner);
    HBaseStore.plan(settings.url(), settings.cluster(), planner);
    Schema input = planner.input();
    DocumentMapping mapping = DocumentMapping.forWriting(input, settings.mapping());
    mapping.report(planner, "mapping");
    planId(mapping, planner);
    for (int i = 0; i < settings.textColumns().size(); i++) {
      int column = planner.column(input, settings.textColumns().get(i), "textColumns", i);
      if (column >= 0
          && (mapping.path(column).isEmpty()
              || input.column(column).type().kind() == Kind.OBJECT)) {
        planner.problem(
            "an object column or a whole document cannot be stored as text", "textColumns", i);
      }
    }
    boolean needsDocuments =
        switch (settings.actionOnData()) {
          case REPLACE_EXISTING, UPDATE, DELETE -> true;
          case INSERT, REPLACE, INSERT_OR_REPLACE -> false;
        };
    if (needsDocuments
        && settings.actionOnTable().discardsRows()
        && planner.isKnown("actionOnTable")
        && planner.isKnown("actionOnData")) {
      planner.problem(
          Names.of(settings.actionOnTable())
              + " leaves no documents for "
              + Names.of(settings.actionOnData())
              + " to work on; set actionOnTable to none",
          "actionOnTable");
    }
  }

  private static void planId(DocumentMapping mapping, Planner planner) {
    Schema input = planner.input();
    int id = input.indexOf(OjaiUrl.ID);
    if (id < 0) {
      if (!mapping.hasWhole()) {
        planner.problem(
            "the input needs a column named _id, which identifies each document; add it in a Map, or name it so in the source's schema",
            "from");
      }
      return;
    }
    Kind kind = input.column(id).type().kind();
    if (!(kind == Kind.STRING || kind == Kind.BYTES || kind == Kind.UUID || kind.isInteger())) {
      planner.problem("_id must be a string, bytes, a uuid or a whole number, not " + kind, "from");
    } else if (mapping.path(id).size() > 1) {
      planner.problem("_id is a top-level field, and cannot have a parent", "mapping", OjaiUrl.ID);
    }
  }

  @Override
  public Writer<?> open(Settings settings, SinkContext context) throws Exception {
    Target target = Target.open(settings, context);
    RowEncoder encoder = new RowEncoder(settings, context.input(), target.transaction().database());
    return settings.bulkWrite() && target.transaction() instanceof AtomicWrites atomic
        ? new SortingWriter(target, encoder, atomic)
        : new GroupWriter(target, encoder);
  }
}
