package io.millrace.components.hdfs;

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
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Copies files from a Hadoop file system. */
@Palette(
    name = "HdfsGet",
    family = Help.FAMILY,
    help =
        "Copies files from HDFS or any other Hadoop file system, and undoes what HdfsPut did to"
            + " them. None appears before all are read and, if encrypted, authenticated.",
    aliases = {"tHDFSGet", "download"})
public final class HdfsGet implements Action<HdfsGet.Settings> {
  public record Settings(
      @Setting(help = Help.CLUSTER) @Nullable Cluster cluster,
      @Setting(
              help =
                  "A file, a directory or a glob: any Hadoop URI, or a path on the cluster's file system. Files keep their paths below the directory, or below the first wildcard.")
          String source,
      @Setting(help = "A folder on this machine, or any Hadoop URI.", editor = Editor.PATH)
          String outputDirectory,
      @Setting(
              help = "The codec to undo. Its ending is taken off each file's name.",
              defaultValue = "none")
          Compression compression,
      @Setting(help = Help.DUPLICATE, defaultValue = "abandon", label = "On a duplicate file")
          OnDuplicate duplicateFileOpType,
      @Setting(help = Help.DECRYPTION, defaultValue = "none") Encryption encryption,
      @Setting(help = Help.DEK, label = "Key", shownWhen = Help.ENCRYPTED) @Nullable Secret dek,
      @Setting(help = Help.IV, label = "IV", shownWhen = Help.ENCRYPTED) @Nullable Secret iv,
      @Setting(help = Help.ALLOW_EMPTY, defaultValue = "false", advanced = true) boolean allowEmpty)
      implements Keyed {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Cluster.plan(settings.cluster(), planner);
    Places.check("source", settings.source(), planner);
    Places.check("outputDirectory", settings.outputDirectory(), planner);
    settings.checkKeys(planner);
    Copier.declareCounters(planner);
  }

  @Override
  public void run(Settings settings, RunContext context) throws Exception {
    Location source = Places.onCluster(settings.source(), settings.cluster(), context);
    List<StoredFile> files =
        Places.requireAny(
            Listing.files(source, Listing.Scope.EVERYTHING), source, settings.allowEmpty());
    Packing packing = new Packing(settings.compression(), settings);
    String ending = "(?<=[^/])" + Pattern.quote(settings.compression().ending()) + "\\z";
    new Copier(
            Copier.Direction.GET,
            new Copier.Rules(packing, settings.duplicateFileOpType(), true, true),
            context)
        .copy(
            files,
            file -> file.relativeName().replaceFirst(ending, ""),
            Places.local(settings.outputDirectory(), settings.cluster(), context));
  }
}
