package io.millrace.support.delimited.read;

import io.millrace.support.delimited.Dialect;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads an input as whole lines, a few hundred kilobytes at a time, for formats with no quotes. */
public final class LineInput implements Closeable {
  private static final int CHUNK_BYTES = 256 << 10;

  private final Syntax syntax;
  private final Chunker chunker;

  /**
   * Which lines to read, as in {@link ReadOptions}.
   *
   * @param lineSeparator any of the usual line ends stands for all of them
   */
  public record Options(
      Charset encoding, String lineSeparator, int skipLines, int footerLines, int maxLineBytes) {}

  public LineInput(TextInput input, Options given) throws IOException {
    // Lines are not split, so any separator will do that no line end holds.
    Dialect dialect = new Dialect("\u007f", "", "", given.lineSeparator, "");
    ReadOptions options =
        new ReadOptions(
            dialect,
            false,
            given.encoding,
            ReadOptions.Header.NONE,
            given.skipLines,
            given.footerLines,
            ReadOptions.NO_LIMIT,
            false,
            ReadOptions.EmptyAs.AUTO,
            false,
            List.of(),
            given.maxLineBytes);
    syntax = new Syntax(dialect, options);
    chunker = new Chunker(input, options, syntax, CHUNK_BYTES);
    try {
      chunker.skipLines(given.skipLines);
    } catch (IOException | RuntimeException e) {
      chunker.close();
      throw e;
    }
  }

  /** Returns the next lines, or null after the last. */
  public @Nullable Lines next() throws IOException {
    Chunk chunk = chunker.next(syntax);
    return chunk == null ? null : new Lines(chunk, syntax, chunker.origin());
  }

  @Override
  public void close() throws IOException {
    chunker.close();
  }
}
