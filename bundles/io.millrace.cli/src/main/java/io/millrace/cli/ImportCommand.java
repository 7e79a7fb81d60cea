package io.millrace.cli;

import io.millrace.migrate.Migration;
import io.millrace.migrate.SourceFiles;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.cdm.CdmImport;
import io.millrace.migrate.talend.TalendImport;
import io.millrace.runtime.Host;
import io.millrace.runtime.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Turn another tool's jobs into a project.")
final class ImportCommand {
  private ImportCommand() {}

  static CommandLine create(Host host) {
    return new CommandLine(new ImportCommand())
        .addSubcommand(new Talend(host))
        .addSubcommand(new Cdm(host));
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
      Path clash = force ? null : migration.clashIn(root);
      if (clash != null) {
        throw new UsageException(
            host.show(clash) + " exists and differs, so nothing was written; --force replaces it");
      }
      migration.writeTo(root);
      summary(migration, root).forEach(host.err()::println);
      host.err().println("next: millrace check " + host.show(root));
      return 0;
    }

    List<String> summary(Migration migration, Path root) {
      List<String> lines = new ArrayList<>();
      for (String file : migration.files().keySet()) {
        List<String> remarks = migration.remarks(file);
        lines.add(
            "wrote " + host.show(root.resolve(file)) + (remarks.isEmpty() ? "" : "; still to do:"));
        remarks.forEach(remark -> lines.add("  - " + remark));
      }
      return lines;
    }
  }

  @Command(name = "talend", description = "Import the jobs of Talend 5 to 8.")
  static final class Talend extends Importer {
    @Parameters(
        paramLabel = "SOURCE",
        description = "A workspace, a project's folder, or a zip of exported items.")
    String source = "";

    private List<String> report = List.of();

    Talend(Host host) {
      super(host);
    }

    @Override
    String source() {
      return source;
    }

    @Override
    Migration translate(Path from) throws IOException {
      TalendImport result = TalendImport.of(from);
      report = result.report().lines();
      return result.migration();
    }

    @Override
    List<String> summary(Migration migration, Path root) {
      return report;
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
