package io.millrace.components.hdfs;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Planner;
import io.millrace.support.hadoop.Cluster;
import io.millrace.support.hadoop.files.Compression;
import io.millrace.support.hadoop.files.OnDuplicate;
import org.jspecify.annotations.Nullable;

/** The settings that HdfsOutput and HdfsPut share, which are those of CDM's "To HDFS". */
interface Destination extends Keyed {
  @Nullable Cluster cluster();

  String outputDirectory();

  @Nullable String fileName();

  @Nullable String filePrefix();

  Compression compression();

  boolean writeToTempFile();

  boolean appendMode();

  OnDuplicate duplicateFileOpType();

  default void check(Planner planner) {
    Cluster.plan(cluster(), planner);
    Places.check("outputDirectory", outputDirectory(), planner);
    checkKeys(planner);
    checkName("fileName", fileName(), "(?s)\\.{0,2}|.*/.*", planner);
    checkName("filePrefix", filePrefix(), "(?s).*/.*", planner);
  }

  private static void checkName(String key, @Nullable String name, String wrong, Planner planner) {
    if (name != null && planner.isKnown(key) && name.matches(wrong)) {
      planner.problem("'" + name + "' is not a file's name; folders go in outputDirectory", key);
    }
  }

  /** Puts the prefix before the last name of a relative path. */
  default String prefixed(String path) {
    int nameStart = path.lastIndexOf('/') + 1;
    return path.substring(0, nameStart)
        + requireNonNullElse(filePrefix(), "")
        + path.substring(nameStart);
  }
}
