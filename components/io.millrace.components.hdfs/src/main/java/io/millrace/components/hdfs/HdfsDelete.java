package io.millrace.components.hdfs;

import io.millrace.api.Action;
import io.millrace.api.JobException;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.settings.Setting;
import io.millrace.support.hadoop.Cluster;
import io.millrace.support.hadoop.HadoopFailures;
import io.millrace.support.hadoop.Location;
import io.millrace.support.hadoop.files.Listing;
import io.millrace.support.hadoop.files.StoredFile;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Deletes from a Hadoop file system. */
@Palette(
    name = "HdfsDelete",
    family = Help.FAMILY,
    help =
        "Deletes files or directories on HDFS or any other Hadoop file system. They go to the trash"
            + " if the cluster keeps one, and what is not there is no error.",
    aliases = {"tHDFSDelete", "rm"})
public final class HdfsDelete implements Action<HdfsDelete.Settings> {
  public record Settings(
      @Setting(help = Help.CLUSTER) @Nullable Cluster cluster,
      @Setting(help = "A file, a directory or a glob.") String path,
      @Setting(help = "Permit deleting a directory that is not empty.", defaultValue = "false")
          boolean recursive,
      @Setting(
              help = "Delete at once, even where the cluster keeps a trash.",
              defaultValue = "false",
              advanced = true)
          boolean skipTrash) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Cluster.plan(settings.cluster(), planner);
    Places.check("path", settings.path(), planner);
    planner.counter(Copier.FILES);
  }

  @Override
  public void run(Settings settings, RunContext context) throws Exception {
    Location pattern = Places.onCluster(settings.path(), settings.cluster(), context);
    // An empty value in ${folder}/* comes to this.
    if (pattern.parent().path().isRoot() && pattern.name().matches("\\**")) {
      throw new JobException(settings.path() + " is the whole file system, which is never deleted");
    }
    List<StoredFile> matches = Listing.matches(pattern, Listing.Scope.EVERYTHING);
    try {
      for (StoredFile match : matches) {
        if (!settings.recursive()
            && match.status().isDirectory()
            && !match.location().entries().isEmpty()) {
          throw new JobException(
              match.location() + " is not empty, so nothing was deleted; set recursive: true");
        }
      }
      for (StoredFile match : matches) {
        if (settings.skipTrash() || !match.location().moveToTrash()) {
          match.location().delete();
        }
        context.count(Copier.FILES, 1);
      }
    } catch (IOException e) {
      throw HadoopFailures.of("delete", pattern, e);
    }
  }
}
