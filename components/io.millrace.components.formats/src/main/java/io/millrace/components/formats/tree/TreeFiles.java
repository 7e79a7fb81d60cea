package io.millrace.components.formats.tree;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.components.formats.fields.KeptRecords;
import io.millrace.components.formats.fields.Records;
import io.millrace.components.formats.fields.TextTable;
import io.millrace.support.storage.InputFile;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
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
    return open(file, parsers);
  }

  protected final Records open(InputFile file, TreeParser.Opener parser) throws IOException {
    return new Document(file, parser);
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
    /** A piece holds its records, so it ends after this much of the document. */
    private static final int PIECE_BYTES = 512 << 10;

    private final int mostRecords = TextTable.mostRows(selection.width());
    private final InputFile file;
    private final Deque<Node> found = new ArrayDeque<>();
    private final Loop loop = new Loop(selection, found::add);
    private final TreeParser parser;
    private boolean ended;
    private boolean hasRecords;

    Document(InputFile file, TreeParser.Opener parsers) throws IOException {
      this.file = file;
      parser = parsers.open(file, loop);
    }

    @Override
    public @Nullable Piece next() throws IOException {
      List<Node> records = new ArrayList<>();
      Filling early = selection.looksAround() ? new Filling() : null;
      long stop = loop.bytesPassed() + PIECE_BYTES;
      while (records.size() < mostRecords
          && (records.isEmpty() || loop.bytesPassed() < stop)
          && !(early != null && early.table.isFull())
          && !(ended && found.isEmpty())) {
        Node record = found.poll();
        if (record != null) {
          hasRecords = true;
          records.add(record);
          if (early != null) {
            early.add(record);
          }
        } else if (!parser.advance()) {
          ended = true;
          explainIfEmpty();
        }
      }
      if (early != null || records.isEmpty()) {
        return early == null ? null : Piece.of(early.table);
      }
      return () -> {
        Filling late = new Filling();
        records.forEach(late::add);
        return List.of(late.table).iterator();
      };
    }

    /** A table, with the records that its rows are made from. */
    private final class Filling {
      final KeptRecords records = new KeptRecords(file.name());
      final TextTable table = new TextTable(selection.width(), new byte[0], records);

      void add(Node record) {
        table.addRow(record.line);
        records.add(record);
        selection.fill(record, table);
      }
    }

    private void explainIfEmpty() {
      if (loop.bytesPassed() == 0 && !context.allowEmpty()) {
        throw new JobException(file.name() + " is empty; set allowEmpty if that may happen");
      }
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
