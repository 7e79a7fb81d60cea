package io.millrace.components.hdfs;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.Splits;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Setting;
import io.millrace.support.hadoop.Cluster;
import io.millrace.support.hadoop.Location;
import io.millrace.support.hadoop.files.Listing;
import io.millrace.support.hadoop.files.StoredFile;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Lists a Hadoop file system's files as rows. */
@Palette(
    name = "HdfsList",
    family = Help.FAMILY,
    help =
        "Gives a row for each file in a directory of HDFS or any other Hadoop file system, sorted by"
            + " path. With forEach, it repeats a subjob for each.",
    aliases = {"tHDFSList", "tHDFSProperties", "ls"})
public final class HdfsList implements Source<HdfsList.Settings> {
  private static final Schema COLUMNS =
      Schema.of(
          Column.of("path", DataType.STRING).asKey(),
          Column.of("name", DataType.STRING).asRequired(),
          Column.of("isDirectory", DataType.BOOLEAN).asRequired(),
          Column.of("size", DataType.LONG).asRequired(),
          Column.of("modified", DataType.INSTANT).asRequired());

  /** What becomes a row. */
  public enum Include {
    FILES,
    DIRECTORIES,
    BOTH
  }

  public record Settings(
      @Setting(help = Help.CLUSTER) @Nullable Cluster cluster,
      @Setting(
              help = "A directory, whose entries are listed, or a file or glob, whose matches are.")
          String path,
      @Setting(help = "What to list.", defaultValue = "files") Include include,
      @Setting(help = "Also list what lies in directories, at any depth.", defaultValue = "false")
          boolean recursive,
      @Setting(
              help = "Also list names that start with _ or a dot, such as _SUCCESS.",
              defaultValue = "false",
              advanced = true)
          boolean hidden) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Cluster.plan(settings.cluster(), planner);
    Places.check("path", settings.path(), planner);
    planner.output(Output.MAIN, COLUMNS);
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws Exception {
    Location pattern = Places.onCluster(settings.path(), settings.cluster(), context);
    List<StoredFile> found =
        Places.requireAny(find(pattern, settings), pattern, context.allowEmpty());
    return Rows.of(COLUMNS, Splits.of(List.of(output -> emit(found, output))));
  }

  private static List<StoredFile> find(Location pattern, Settings settings) {
    Listing.Scope scope = settings.hidden() ? Listing.Scope.EVERYTHING : Listing.Scope.DATA;
    Map<String, StoredFile> found = new TreeMap<>();
    for (StoredFile match : Listing.matches(pattern, scope)) {
      boolean namedDirectory = match.relativeName().isEmpty();
      if (!namedDirectory) {
        found.put(match.relativeName(), match);
      }
      if (namedDirectory || settings.recursive()) {
        Listing.inside(match, scope, settings.recursive())
            .forEach(entry -> found.put(entry.relativeName(), entry));
      }
    }
    return found.values().stream()
        .filter(
            file ->
                settings.include()
                    != (file.status().isDirectory() ? Include.FILES : Include.DIRECTORIES))
        .toList();
  }

  private static void emit(List<StoredFile> files, Output output) {
    BatchBuilder rows = new BatchBuilder(COLUMNS);
    for (StoredFile file : files) {
      rows.addRow(
          file.location().toString(),
          file.location().name(),
          file.status().isDirectory(),
          file.size(),
          Instant.ofEpochMilli(file.status().getModificationTime()));
      if (rows.isFull()) {
        output.emit(rows.build());
      }
    }
    if (rows.size() > 0) {
      output.emit(rows.build());
    }
  }
}
