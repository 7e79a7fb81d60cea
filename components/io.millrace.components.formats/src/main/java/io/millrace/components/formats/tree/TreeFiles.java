package io.millrace.components.formats.tree;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.components.formats.fields.KeptRecords;
import io.millrace.components.formats.fields.Records;
import io.millrace.components.formats.fields.TextTable;
import io.millrace.support.storage.InputFile;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Opens XML or JSON documents as the records that a selection finds in them. */
public class TreeFiles implements Records.Opener {
  private final Selection selection;
  private final TreeParser.Opener parsers;
  private final RunContext context;

  public TreeFiles(Selection selection, TreeParser.Opener parsers, RunContext context) {
    this.selection = selection;
    this.parsers = parsers;
    this.context = context;
  }

  @Override
  public Records open(InputFile file) throws IOException {
    return new Document(file);
  }

  @Override
  public final boolean hasJsonObjects() {
    return true;
  }

  @Override
  public final void ended(Consumer<String> notes) {
    selection.noteMissing(notes);
  }

  private final class Document implements Records {
    /** A table keeps its records for rejects, so it ends after this much of the document. */
    private static final int TABLE_BYTES = 512 << 10;

    private final InputFile file;
    private final Deque<Node> found = new ArrayDeque<>();
    private final Loop loop = new Loop(selection, found::add);
    private final TreeParser parser;
    private boolean ended;
    private boolean hasRecords;

    Document(InputFile file) throws IOException {
      this.file = file;
      parser = parsers.open(file, loop);
    }

    @Override
    public @Nullable Piece next() throws IOException {
      KeptRecords records = new KeptRecords(file.name());
      TextTable table = new TextTable(selection.width(), new byte[0], records);
      long stop = loop.bytesPassed() + TABLE_BYTES;
      while (!table.isFull()
          && (table.rows() == 0 || loop.bytesPassed() < stop)
          && !(ended && found.isEmpty())) {
        Node record = found.poll();
        if (record != null) {
          hasRecords = true;
          table.addRow(record.line);
          records.add(record);
          selection.fill(record, table);
        } else if (!parser.advance()) {
          ended = true;
          explainIfEmpty();
        }
      }
      return Piece.of(table);
    }

    private void explainIfEmpty() {
      String path = selection.options().loop();
      if (hasRecords || !found.isEmpty() || path == null) {
        return;
      }
      String missing = loop.missingName();
      String message = "the loop " + path + " finds nothing in " + file.name();
      if (missing != null && !context.allowEmpty()) {
        throw new JobException(
            message
                + ", which has no '"
                + missing
                + "' there; correct the loop, or set allowEmpty if that may happen");
      }
      context.note(message);
    }

    @Override
    public void close() throws IOException {
      parser.close();
    }
  }
}
