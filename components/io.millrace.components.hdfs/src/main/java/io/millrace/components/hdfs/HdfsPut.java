package io.millrace.components.hdfs;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Action;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Secret;
import io.millrace.api.settings.Setting;
import io.millrace.support.hadoop.Cluster;
import io.millrace.support.hadoop.Location;
import io.millrace.support.hadoop.files.Compression;
import io.millrace.support.hadoop.files.Listing;
import io.millrace.support.hadoop.files.OnDuplicate;
import io.millrace.support.hadoop.files.StoredFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies files to a Hadoop file system. */
@Palette(
    name = "HdfsPut",
    family = Help.FAMILY,
    help =
        "Copies files as they are to HDFS or any other Hadoop file system. It can compress and"
            + " encrypt them, and none appears before all are written.",
    aliases = {"tHDFSPut", "tHDFSCopy", "To HDFS", "upload"})
public final class HdfsPut implements Action<HdfsPut.Settings> {
  public record Settings(
      @Setting(help = Help.CLUSTER) @Nullable Cluster cluster,
      @Setting(
              help =
                  "A file, a folder or a glob on this machine, or any Hadoop URI. Files keep their paths below the folder, or below the first wildcard.",
              editor = Editor.PATH)
          String source,
      @Setting(help = Help.OUTPUT_DIRECTORY) String outputDirectory,
      @Setting(help = "Another name for the source's only file.", advanced = true)
          @Nullable String fileName,
      @Setting(help = Help.FILE_PREFIX, advanced = true) @Nullable String filePrefix,
      @Setting(help = Help.COMPRESSION, defaultValue = "none") Compression compression,
      @Setting(help = Help.APPEND_MODE, defaultValue = "false") boolean appendMode,
      @Setting(help = Help.DUPLICATE, defaultValue = "abandon", label = "On a duplicate file")
          OnDuplicate duplicateFileOpType,
      @Setting(help = Help.WRITE_TO_TEMP_FILE, defaultValue = "true", advanced = true)
          boolean writeToTempFile,
      @Setting(help = Help.ENCRYPTION, defaultValue = "none") Encryption encryption,
      @Setting(help = Help.DEK, label = "Key", shownWhen = Help.ENCRYPTED) @Nullable Secret dek,
      @Setting(help = Help.IV, label = "IV", shownWhen = Help.ENCRYPTED) @Nullable Secret iv,
      @Setting(help = Help.ALLOW_EMPTY, defaultValue = "false", advanced = true) boolean allowEmpty)
      implements Destination {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    settings.check(planner);
    Places.check("source", settings.source(), planner);
    Copier.declareCounters(planner);
  }

  @Override
  public void run(Settings settings, RunContext context) throws Exception {
    Location source = Places.local(settings.source(), settings.cluster(), context);
    List<StoredFile> files =
        Places.requireAny(
            Listing.files(source, Listing.Scope.EVERYTHING), source, settings.allowEmpty());
    Copier.Rules rules =
        new Copier.Rules(
            new Packing(settings.compression(), settings),
            settings.duplicateFileOpType(),
            settings.writeToTempFile(),
            settings.appendMode());
    new Copier(Copier.Direction.PUT, rules, context)
        .copy(
            files,
            file ->
                settings.prefixed(requireNonNullElse(settings.fileName(), file.relativeName()))
                    + settings.compression().ending(),
            Places.onCluster(settings.outputDirectory(), settings.cluster(), context));
  }
}
