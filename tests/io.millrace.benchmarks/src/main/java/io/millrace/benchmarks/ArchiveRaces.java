package io.millrace.benchmarks;

import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * FileArchive and FileUnarchive on four CSV files, beside {@code tar} and the JDK's {@code jar}.
 */
final class ArchiveRaces {
  private static final List<Shape> SHAPES = Shape.ALL.subList(0, 4);

  private ArchiveRaces() {}

  static void run(Bench bench) throws Exception {
    String jar = Path.of(Workspace.java()).resolveSibling("jar").toString();
    race(bench, "zip", "zip", jar + " cMf peer.zip %s", jar + " xf ../%s");
    race(bench, "tar", "tar.gz", "tar czf peer.tar.gz %s", "tar xzf ../%s");
  }

  private static void race(Bench bench, String name, String ending, String pack, String unpack)
      throws Exception {
    if (!bench.wants(name + "-pack") && !bench.wants(name + "-unpack")) {
      return;
    }
    List<String> files = new ArrayList<>();
    for (Shape shape : SHAPES) {
      files.add(String.valueOf(shape.csv(bench).getFileName()));
    }
    String tool = name.equals("zip") ? "jar" : "tar";
    String unpacking = "mkdir -p unpacked && cd unpacked && " + unpack;
    Contender peerPack = bench.program(tool, "sh", "-c", pack.formatted(String.join(" ", files)));
    if (bench.wants(name + "-pack")) {
      String job =
          "components: {pack: {type: FileArchive, source: '{%s}', target: millrace.%s, replace: true}}"
              .formatted(String.join(",", files), ending);
      Work check =
          () -> {
            bench.program(tool, "sh", "-c", unpacking.formatted("millrace." + ending)).seconds();
            requireUnpacked(bench, files);
          };
      bench.compare(name + "-pack", bench.millrace(job, "").check(check), peerPack);
    } else if (!Files.exists(bench.path("peer." + ending))) {
      peerPack.seconds();
    }
    if (bench.wants(name + "-unpack")) {
      String job =
          "components: {unpack: {type: FileUnarchive, source: peer.%s, destination: unpacked}}"
              .formatted(ending);
      bench.compare(
          name + "-unpack",
          bench
              .millrace(job, "")
              .before(bench.program(tool, "rm", "-rf", "unpacked").timed())
              .check(() -> requireUnpacked(bench, files)),
          bench.program(tool, "sh", "-c", unpacking.formatted("peer." + ending)));
    }
  }

  private static void requireUnpacked(Bench bench, List<String> files) throws IOException {
    for (String file : files) {
      Path copy = bench.path("unpacked").resolve(file);
      if (Files.mismatch(bench.path(file), copy) >= 0) {
        throw new IllegalStateException(copy + " differs from its original");
      }
      Files.delete(copy);
    }
  }
}
