package io.millrace.engine.spark;

import io.millrace.runtime.ClassPath;
import io.millrace.runtime.JobLoader;
import io.millrace.runtime.job.Job;
import io.millrace.support.hadoop.Surroundings;
import io.millrace.support.spark.RunningSpark;
import io.millrace.support.spark.SparkLease;
import io.millrace.support.spark.SparkScratch;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;

/** Sends the executors what the driver has on its class path, but for Spark and Hadoop. */
final class Shipping {
  private Shipping() {}

  static void shipClassPath(Job job, SparkLease spark, Surroundings surroundings)
      throws IOException {
    Set<Path> entries = new LinkedHashSet<>(ClassPath.of(Job.class.getClassLoader()));
    if (job.getClass().getClassLoader() instanceof JobLoader loader) {
      entries.addAll(ClassPath.of(loader.getParent()));
    }
    List<Path> theirs =
        List.of(RunningSpark.folderOf(SparkConf.class), RunningSpark.folderOf(Configuration.class));
    String home = surroundings.variable("SPARK_HOME");
    Path own = ClassPath.locationOf(Job.class);
    for (Path entry : entries) {
      boolean installed =
          theirs.contains(entry.getParent())
              || (home != null
                  && Files.exists(
                      surroundings
                          .path(home)
                          .resolve("jars")
                          .resolve(String.valueOf(entry.getFileName()))));
      if (Files.exists(entry) && (!installed || entry.equals(own))) {
        spark.ship(entry, () -> Files.isDirectory(entry) ? jarOf(entry) : entry);
      }
    }
  }

  /** For a folder of classes, as an IDE or a build has. */
  private static Path jarOf(Path folder) throws IOException {
    Path jar = Files.createTempFile(SparkScratch.path(), "millrace-", ".jar");
    try (ZipOutputStream zip =
            new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)));
        Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        zip.putNextEntry(
            new ZipEntry(folder.relativize(file).toString().replace(File.separatorChar, '/')));
        Files.copy(file, zip);
      }
    }
    return jar;
  }
}
