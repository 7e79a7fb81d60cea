package io.millrace.components.hdfs;

import io.millrace.api.JobException;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.support.hadoop.Cluster;
import io.millrace.support.hadoop.HadoopSession;
import io.millrace.support.hadoop.Location;
import io.millrace.support.hadoop.files.Listing;
import io.millrace.support.hadoop.files.StoredFile;
import io.millrace.support.text.Uris;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a component's paths into locations and files. */
public final class Places {
  private Places() {}

  /** An empty path, as from an unset variable, would mean the user's home or working directory. */
  public static void check(String key, String path, Planner planner) {
    if (planner.isKnown(key) && path.isBlank()) {
      planner.problem("the path is empty", key);
    }
  }

  /** A URI, or a path on the cluster's file system. */
  public static Location onCluster(String path, @Nullable Cluster cluster, RunContext context)
      throws Exception {
    Location location = HadoopSession.of(cluster, context).locate(path);
    boolean chosen = Uris.hasScheme(path) || (cluster != null && cluster.fileSystem() != null);
    if (location.isLocal() && !chosen) {
      context.note(
          "no cluster is configured, so "
              + path
              + " is on this machine; set cluster or HADOOP_CONF_DIR to use one");
    }
    return location;
  }

  /** A URI, or a path on this machine. */
  static Location local(String path, @Nullable Cluster cluster, RunContext context)
      throws Exception {
    return HadoopSession.of(cluster, context).locateLocally(path);
  }

  public static List<StoredFile> requireAny(
      List<StoredFile> found, Location pattern, boolean allowEmpty) {
    if (found.isEmpty() && !allowEmpty) {
      throw new JobException(
          (Listing.hasWildcard(pattern) ? "no file matches " : "there is no file at ")
              + pattern
              + "; correct the path, or set allowEmpty if that may happen");
    }
    return found;
  }
}
