package io.millrace.cli;

import io.millrace.api.ConnectionType;
import io.millrace.runtime.Host;
import io.millrace.support.text.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "connection", description = "Test or browse one of the project's connections.")
final class ConnectionCommand {
  private ConnectionCommand() {}

  static CommandLine create(Host host) {
    return new CommandLine(new ConnectionCommand())
        .addSubcommand(new Test(host))
        .addSubcommand(new Tables(host));
  }

  @Command(name = "test", description = "Connect, and print the server's name and version.")
  static final class Test implements Callable<Integer> {
    private final Host host;

    @Parameters(paramLabel = "NAME", description = "The connection: connections/NAME.yaml.")
    String name = "";

    @Mixin ConnectionOptions options = new ConnectionOptions();

    Test(Host host) {
      this.host = host;
    }

    @Override
    public Integer call() {
      Terminal.print(
          host, name + ": connected to " + options.ask(name, host, ConnectionType::test));
      return 0;
    }
  }

  @Command(name = "tables", description = "List the tables and views.")
  static final class Tables implements Callable<Integer> {
    private final Host host;

    @Parameters(paramLabel = "NAME", description = "The connection: connections/NAME.yaml.")
    String name = "";

    @Option(names = "--json", description = "Print an array of objects with schemaName and name.")
    boolean json;

    @Mixin ConnectionOptions options = new ConnectionOptions();

    Tables(Host host) {
      this.host = host;
    }

    @Override
    public Integer call() {
      List<Map<String, @Nullable String>> objects = new ArrayList<>();
      StringJoiner lines = new StringJoiner("\n");
      for (ConnectionType.Table table : options.ask(name, host, ConnectionType::tables)) {
        Map<String, @Nullable String> object = new LinkedHashMap<>();
        object.put("schemaName", table.schemaName());
        object.put("name", table.name());
        objects.add(object);
        lines.add(
            table.schemaName() == null ? table.name() : table.schemaName() + "." + table.name());
      }
      Terminal.print(host, json ? Json.formatIndented(objects) : lines.toString());
      return 0;
    }
  }
}
