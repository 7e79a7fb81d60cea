package io.millrace.cli;

import io.millrace.api.ConnectionType;
import io.millrace.api.FileFormat;
import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.edit.YamlWriter;
import io.millrace.runtime.Host;
import io.millrace.runtime.UsageException;
import io.millrace.support.text.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "schema", description = "Print a schema guessed from a file, or read from a table.")
final class SchemaCommand implements Callable<Integer> {
  private static final String FALLBACK_FORMAT = "FileInputDelimited";

  private final Host host;

  @Parameters(arity = "0..1", paramLabel = "FILE", description = "A file to guess from.")
  @Nullable String file;

  @Option(
      names = "--connection",
      paramLabel = "NAME",
      description = "The connection: connections/NAME.yaml.")
  @Nullable String connection;

  @Option(names = "--table", paramLabel = "TABLE", description = "The connection's table or view.")
  @Nullable String table;

  @Option(
      names = "--schema-name",
      paramLabel = "NAME",
      description = "The database schema of the table.")
  @Nullable String schemaName;

  @Mixin ConnectionOptions options = new ConnectionOptions();

  @Option(names = "--json", description = "Print an object with type, settings, schema and notes.")
  boolean json;

  SchemaCommand(Host host) {
    this.host = host;
  }

  @Override
  public Integer call() throws Exception {
    if (file == null && connection != null && table != null) {
      ConnectionType.Table chosen = new ConnectionType.Table(schemaName, table);
      print(
          null,
          new FileFormat.Guess(
              options.ask(connection, host, (type, settings) -> type.schema(settings, chosen)),
              Map.of(),
              List.of()));
      return 0;
    }
    if (file == null || connection != null || table != null) {
      throw new UsageException("schema takes a file, or --connection NAME --table TABLE");
    }
    Path path = host.path(file);
    if (!Files.isRegularFile(path)) {
      throw new UsageException("there is no file " + file);
    }
    ComponentType reader = readerOf(path);
    print(reader.name(), ((FileFormat) reader.component()).guess(path));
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

  /** The text is a whole schema file, with what else the reader needs as comments. */
  private void print(@Nullable String type, FileFormat.Guess guess) {
    if (json) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      fields.put("type", type);
      fields.put("settings", guess.settings());
      fields.put("schema", YamlWriter.toData(guess.schema()));
      fields.put("notes", guess.notes());
      Terminal.print(host, Json.formatIndented(fields));
      return;
    }
    List<String> comments = new ArrayList<>(guess.notes());
    if (!guess.settings().isEmpty()) {
      comments.add(0, "Read it with " + type + " and " + YamlWriter.writeInline(guess.settings()));
    }
    StringBuilder text = new StringBuilder();
    comments.stream()
        .flatMap(String::lines)
        .forEach(line -> text.append("# ").append(line).append('\n'));
    Terminal.print(host, text + YamlWriter.write(guess.schema()));
  }
}
