package io.millrace.support.delimited.read;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An input that is open at its first row. */
record OpenInput(Chunker chunker, Layout layout) implements Closeable {
  static OpenInput of(TextInput input, ReadOptions options, LayoutFinder finder, int chunkBytes)
      throws IOException {
    Chunker chunker = new Chunker(input, options, finder.preferredSyntax(), chunkBytes);
    try {
      return new OpenInput(chunker, finder.find(chunker));
    } catch (IOException | RuntimeException e) {
      chunker.close();
      throw e;
    }
  }

  @Nullable Chunk next() throws IOException {
    return chunker.next(layout.syntax());
  }

  @Override
  public void close() throws IOException {
    chunker.close();
  }
}
