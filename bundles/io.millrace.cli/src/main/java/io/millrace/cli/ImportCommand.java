package io.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.migrate.Migration;
import io.millrace.migrate.SourceFiles;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.cdm.CdmImport;
import io.millrace.runtime.Host;
import io.millrace.runtime.UsageException;
import io.millrace.runtime.state.StateDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Turn another tool's jobs into a project.")
final class ImportCommand {
  private ImportCommand() {}

  static CommandLine create(Host host) {
    return new CommandLine(new ImportCommand()).addSubcommand(new Cdm(host));
  }

  /** What all importers share: where the project goes, and how it is written. */
  abstract static class Importer implements Callable<Integer> {
    private final Host host;

    @Option(
        names = {"-o", "--output"},
        required = true,
        paramLabel = "DIR",
        description = "The project's folder, which may exist.")
    String directory = "";

    @Option(names = "--force", description = "Replace files that exist and differ.")
    boolean force;

    Importer(Host host) {
      this.host = host;
    }

    abstract String source();

    abstract Migration translate(Path source) throws IOException;

    @Override
    public Integer call() throws IOException {
      Path source = host.path(source());
      if (!Files.exists(source)) {
        throw new UsageException(source() + " does not exist");
      }
      Migration migration;
      try {
        migration = translate(source);
      } catch (Untranslatable e) {
        throw new UsageException(source() + ": " + e.getMessage());
      }
      Path root = host.path(directory);
      for (Map.Entry<String, String> file : migration.files().entrySet()) {
        Path path = root.resolve(file.getKey());
        if (!force
            && Files.exists(path)
            && !Arrays.equals(Files.readAllBytes(path), file.getValue().getBytes(UTF_8))) {
          throw new UsageException(
              host.show(path) + " exists and differs, so nothing was written; --force replaces it");
        }
      }
      write(migration, root);
      return 0;
    }

    private void write(Migration migration, Path root) throws IOException {
      Path project = Files.createDirectories(root).resolve(StateDirectory.PROJECT_FILE);
      if (!Files.exists(project)) {
        Files.writeString(project, "format: 1\n");
      }
      for (Map.Entry<String, String> file : migration.files().entrySet()) {
        Path path = root.resolve(file.getKey());
        Files.createDirectories(requireNonNull(path.getParent()));
        Files.writeString(path, file.getValue());
        List<String> remarks = migration.remarks(file.getKey());
        host.err()
            .println("wrote " + host.show(path) + (remarks.isEmpty() ? "" : "; still to do:"));
        remarks.forEach(remark -> host.err().println("  - " + remark));
      }
      host.err().println("next: millrace check " + host.show(root));
    }
  }

  @Command(name = "cdm", description = "Import the JSON of Huawei's Cloud Data Migration.")
  static final class Cdm extends Importer {
    @Parameters(
        paramLabel = "FILE",
        description = "Exported jobs, one job, or only its to-config-values.")
    String file = "";

    Cdm(Host host) {
      super(host);
    }

    @Override
    String source() {
      return file;
    }

    @Override
    Migration translate(Path source) {
      String name = String.valueOf(source.getFileName()).replaceFirst("\\.\\w+$", "");
      return CdmImport.translate(SourceFiles.read(source), name);
    }
  }
}
