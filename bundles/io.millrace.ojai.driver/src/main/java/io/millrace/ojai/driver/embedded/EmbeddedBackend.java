package io.millrace.ojai.driver.embedded;

import io.millrace.ojai.driver.spi.Backend;
import io.millrace.ojai.driver.spi.Storage;
import java.time.Duration;
import org.ojai.Document;

/** {@code ojai:embedded:PATH}: tables in a folder, which the first write creates. */
public final class EmbeddedBackend implements Backend {
  private static final String WAIT_OPTION = "ojai.millrace.wait-millis";
  private static final String BUFFER_OPTION = "ojai.millrace.buffer-bytes";
  private static final long DEFAULT_WAIT_MILLIS = 30_000;
  private static final long LARGEST_DEFAULT_BUFFER = 48L << 20;

  @Override
  public String scheme() {
    return "embedded";
  }

  @Override
  public Storage open(String location, Document options) {
    if (location.isBlank()) {
      throw new IllegalArgumentException("the URL needs a folder, as in ojai:embedded:data/store");
    }
    long buffer = Math.min(LARGEST_DEFAULT_BUFFER, Runtime.getRuntime().maxMemory() / 8);
    return new EmbeddedStorage(
        Folder.open(location),
        Duration.ofMillis(option(options, WAIT_OPTION, DEFAULT_WAIT_MILLIS)),
        option(options, BUFFER_OPTION, buffer));
  }

  private static long option(Document options, String name, long otherwise) {
    // Parsing a path loads a parser, which a short run would feel.
    Long value = options.isEmpty() ? null : options.getLongObj(name);
    return value == null ? otherwise : value;
  }
}
