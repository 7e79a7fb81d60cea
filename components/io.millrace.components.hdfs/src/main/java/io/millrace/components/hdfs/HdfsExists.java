package io.millrace.components.hdfs;

import io.millrace.api.Action;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.control.Trait;
import io.millrace.api.data.DataType;
import io.millrace.api.settings.Setting;
import io.millrace.support.hadoop.Cluster;
import io.millrace.support.hadoop.Location;
import io.millrace.support.hadoop.files.Listing;
import org.jspecify.annotations.Nullable;

/** Looks for a path on a Hadoop file system. */
@Palette(
    name = "HdfsExists",
    family = Help.FAMILY,
    help =
        "Looks for a file, directory or glob on HDFS or any other Hadoop file system. EXISTS tells,"
            + " for a trigger such as when: globals.ID.EXISTS, and NB_FILE counts the matches.",
    aliases = {"tHDFSExist"})
public final class HdfsExists implements Action<HdfsExists.Settings> {
  private static final String EXISTS = "EXISTS";

  public record Settings(
      @Setting(help = Help.CLUSTER) @Nullable Cluster cluster,
      @Setting(help = "A file, a directory or a glob.") String path) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.REPEATABLE;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    Cluster.plan(settings.cluster(), planner);
    Places.check("path", settings.path(), planner);
    planner.counter(Copier.FILES);
    planner.value(EXISTS, DataType.BOOLEAN);
  }

  @Override
  public void run(Settings settings, RunContext context) throws Exception {
    Location pattern = Places.onCluster(settings.path(), settings.cluster(), context);
    int matches = Listing.matches(pattern, Listing.Scope.EVERYTHING).size();
    context.count(Copier.FILES, matches);
    context.publish(EXISTS, matches > 0);
  }
}
