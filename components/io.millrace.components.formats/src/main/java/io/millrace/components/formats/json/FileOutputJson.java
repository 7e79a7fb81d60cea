package io.millrace.components.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.components.formats.fields.TextFileWriter;
import io.millrace.components.formats.fields.TextFormat;
import io.millrace.components.formats.fields.TextSink;
import io.millrace.components.formats.rows.Help;
import io.millrace.support.delimited.value.Patterns;
import io.millrace.support.document.DocumentMapping;
import io.millrace.support.document.ParentPath;
import io.millrace.support.storage.Storage;
import io.millrace.support.text.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes JSON or JSON Lines. */
@Palette(
    name = "FileOutputJson",
    family = "File",
    help =
        "Writes each row as a JSON object, in an array or on a line of its own." + Help.ALL_AT_ONCE,
    aliases = {"tFileOutputJSON", "JSON Lines", "JSONL", "NDJSON"})
public final class FileOutputJson implements TextSink<FileOutputJson.Settings> {
  public record Settings(
      @Setting(help = Help.OUTPUT_PATH, editor = Editor.PATH) String path,
      @Setting(help = JsonLayout.HELP, defaultValue = "auto") JsonLayout format,
      @Setting(help = JsonEncoder.MAPPING, editor = Editor.PARENT_PATHS)
          Map<String, String> mapping,
      @Setting(
              help =
                  "In a document, the path of the key that holds the rows, such as data. Unless set, the document is their array.")
          @Nullable String arrayPath,
      @Setting(help = Help.APPEND + " Only JSON Lines can be appended to.", defaultValue = "false")
          boolean append,
      @Setting(help = JsonEncoder.OMIT_NULLS, defaultValue = "false", advanced = true)
          boolean omitNulls,
      @Setting(help = Patterns.HELP, advanced = true) Map<String, String> patterns,
      @Setting(help = Help.SKIP_IF_EMPTY, defaultValue = "false", advanced = true)
          boolean skipIfEmpty) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Storage.plan(settings.path(), planner);
    DocumentMapping.forWriting(planner.input(), settings.mapping()).report(planner, "mapping");
    Patterns.check(settings.patterns(), planner);
    if (planner.isKnown("path") && planner.isKnown("format")) {
      boolean lines = settings.format().isLines(settings.path());
      if (settings.append() && !lines) {
        planner.problem("only JSON Lines can be appended to; set format to lines", "append");
      }
      if (settings.arrayPath() != null && lines) {
        planner.problem("JSON Lines have no array; set format to document", "arrayPath");
      }
    }
    try {
      if (settings.arrayPath() != null && planner.isKnown("arrayPath")) {
        ParentPath.parse(settings.arrayPath());
      }
    } catch (IllegalArgumentException e) {
      planner.problem(requireNonNull(e.getMessage()), "arrayPath");
    }
  }

  @Override
  public TextFileWriter.Options file(Settings settings) {
    return new TextFileWriter.Options(
        settings.path(), UTF_8, settings.append(), settings.skipIfEmpty());
  }

  @Override
  public TextFormat format(Settings settings, Schema input) {
    JsonEncoder objects =
        new JsonEncoder(input, settings.mapping(), settings.omitNulls(), settings.patterns());
    return settings.format().isLines(settings.path())
        ? batch -> lines(objects.encoder(batch))
        : new Array(objects, ParentPath.parse(requireNonNullElse(settings.arrayPath(), "")));
  }

  private static TextFormat.RowEncoder lines(TextFormat.RowEncoder objects) {
    return (row, out) -> {
      objects.write(row, out);
      out.append((byte) '\n');
    };
  }

  /** An array under some keys, with each object on a line. */
  private record Array(JsonEncoder objects, List<String> keys) implements TextFormat {
    @Override
    public String head() {
      return keys.stream().map(key -> "{" + Json.format(key) + ":").collect(Collectors.joining())
          + "[";
    }

    @Override
    public RowEncoder encoder(Batch batch) {
      RowEncoder rows = objects.encoder(batch);
      return (row, out) -> {
        out.append((byte) ',');
        out.append((byte) '\n');
        rows.write(row, out);
      };
    }

    @Override
    public int separatorLength() {
      return 1;
    }

    @Override
    public String tail() {
      return "\n]" + "}".repeat(keys.size()) + "\n";
    }
  }
}
