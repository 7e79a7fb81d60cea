package io.millrace.components.formats.json;

import io.millrace.api.RunContext;
import io.millrace.components.formats.fields.LineRecords;
import io.millrace.components.formats.fields.Records;
import io.millrace.components.formats.tree.Selection;
import io.millrace.components.formats.tree.TreeFiles;
import io.millrace.support.delimited.read.DecodedText;
import io.millrace.support.storage.InputFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Map;

/** Opens JSON files as lines or as documents, by a short cut where the columns allow one. */
final class JsonFiles extends TreeFiles {
  private final FileInputJson.Settings settings;
  private final Selection selection;
  private final JsonNodes.Factory nodes;

  JsonFiles(
      FileInputJson.Settings settings,
      Selection selection,
      JsonNodes.Factory nodes,
      RunContext context) {
    super(selection, nodes.ofFiles(settings.encoding()), context);
    this.settings = settings;
    this.selection = selection;
    this.nodes = nodes;
  }

  @Override
  public Records open(InputFile file) throws IOException {
    Charset encoding = settings.encoding();
    if (settings.format().isLines(file)) {
      return new LineRecords(
          file,
          LineRecords.options(encoding, null, 0, 0, settings.maxRecordMegabytes()),
          selection.width(),
          true,
          () -> FlatSplitter.of(selection, nodes));
    }
    Map<String, Integer> keys = selection.flatKeys();
    if (keys == null) {
      return super.open(file);
    }
    return new FlatArray(
        file.name(),
        DecodedText.of(file.open(), encoding).utf8(),
        selection,
        keys,
        nodes,
        (text, lines, columns) -> open(file, nodes.ofRest(text, encoding, lines, columns)));
  }
}
