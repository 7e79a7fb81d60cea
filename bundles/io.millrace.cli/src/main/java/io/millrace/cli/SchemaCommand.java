package io.millrace.cli;

import io.millrace.api.FileFormat;
import io.millrace.api.data.Column;
import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.runtime.Host;
import io.millrace.runtime.UsageException;
import io.millrace.support.text.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "schema", description = "Print a schema guessed from a file, or read from a table.")
final class SchemaCommand implements Callable<Integer> {
  private static final String FALLBACK_FORMAT = "FileInputDelimited";

  private final Host host;

  @Parameters(arity = "0..1", paramLabel = "FILE", description = "A file to guess from.")
  @Nullable String file;

  @Option(names = "--json", description = "Print an object with type, settings, schema and notes.")
  boolean json;

  SchemaCommand(Host host) {
    this.host = host;
  }

  @Override
  public Integer call() throws Exception {
    if (file == null) {
      throw new UsageException("schema takes a file, or --connection NAME --table TABLE");
    }
    Path path = host.path(file);
    if (!Files.isRegularFile(path)) {
      throw new UsageException("there is no file " + file);
    }
    ComponentType reader = readerOf(path);
    print(reader, ((FileFormat) reader.component()).guess(path));
    return 0;
  }

  private ComponentType readerOf(Path path) {
    Catalogue catalogue = new Toolchain(host).catalogue();
    for (ComponentType type : catalogue.all()) {
      if (type.component() instanceof FileFormat format && format.recognizes(path)) {
        return type;
      }
    }
    ComponentType fallback = catalogue.find(FALLBACK_FORMAT);
    if (fallback == null) {
      throw new UsageException("no installed component reads files like " + file);
    }
    return fallback;
  }

  private void print(ComponentType reader, FileFormat.Guess guess) {
    Map<String, Object> columns = new LinkedHashMap<>();
    for (Column column : guess.schema().columns()) {
      columns.put(column.name(), column.declaration());
    }
    Terminal.print(
        host,
        Json.formatIndented(
            Map.of(
                "type",
                reader.name(),
                "settings",
                guess.settings(),
                "schema",
                columns,
                "notes",
                guess.notes())));
  }
}
