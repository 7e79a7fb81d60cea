package io.millrace.cli;

import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.reference.CatalogueJson;
import io.millrace.model.reference.CatalogueText;
import io.millrace.model.reference.JobJsonSchema;
import io.millrace.runtime.Host;
import io.millrace.runtime.UsageException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "components", description = "List the components, or show one's settings.")
final class ComponentsCommand implements Callable<Integer> {
  private final Host host;

  @Parameters(arity = "0..1", paramLabel = "TYPE", description = "The component.")
  @Nullable String name;

  @Option(names = "--json", description = "Print an array of objects.")
  boolean json;

  @Option(names = "--json-schema", description = "Print a JSON Schema of job files, for editors.")
  boolean jsonSchema;

  ComponentsCommand(Host host) {
    this.host = host;
  }

  @Override
  public Integer call() {
    Catalogue catalogue = new Toolchain(host).catalogue();
    ComponentType type = name == null ? null : catalogue.find(name);
    if (name != null && type == null) {
      throw new UsageException(catalogue.unknownType(name));
    }
    List<ComponentType> types = type == null ? catalogue.all() : List.of(type);
    catalogue.failures().forEach(failure -> host.err().println("warning: " + failure));
    if (jsonSchema) {
      Terminal.print(host, JobJsonSchema.of(catalogue));
    } else if (json) {
      Terminal.print(host, CatalogueJson.of(types));
    } else {
      String text = type == null ? CatalogueText.list(catalogue) : CatalogueText.describe(type);
      Terminal.print(host, text.stripTrailing());
    }
    return 0;
  }
}
