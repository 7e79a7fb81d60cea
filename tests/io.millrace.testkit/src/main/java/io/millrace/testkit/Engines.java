package io.millrace.testkit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.servers.TestDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/**
 * Runs a job on both engines, from the same files, and holds all that a user can see of the two
 * runs against each other: exit status, output, counters, rejects, and every file in the folder.
 */
public final class Engines {
  private static final String NOW = "--now=2026-03-01T12:00:00Z";

  private Engines() {}

  /** One run. It writes to a file whatever it has changed on a server. */
  public interface Trial {
    Result run(String... options) throws IOException;
  }

  /** Returns the run on Spark. */
  public static Result agree(Workspace workspace, String job, String... options)
      throws IOException {
    return agree(workspace, engine -> workspace.runFile(job, with(engine, options)));
  }

  /** Returns the run on Spark. */
  public static Result agree(Workspace workspace, Trial trial) throws IOException {
    Map<Path, byte[]> before = new HashMap<>();
    Map<Path, FileTime> times = new HashMap<>();
    for (Path file : contents(workspace)) {
      times.put(file, Files.getLastModifiedTime(file));
      if (Files.isRegularFile(file)) {
        before.put(file, Files.readAllBytes(file));
      }
    }
    Result local = trial.run(NOW, "--engine=local");
    Map<String, Object> expected = seen(workspace, local);
    for (Path file : contents(workspace)) {
      if (!times.containsKey(file)) {
        Files.delete(file);
      }
    }
    for (Map.Entry<Path, byte[]> file : before.entrySet()) {
      Path restored = workspace.write(file.getKey().toString(), file.getValue());
      Files.setLastModifiedTime(restored, times.get(restored));
    }
    Result spark = trial.run(NOW, "--engine=spark").exits(local.exit());
    Map<String, Object> actual = seen(workspace, spark);
    assertThat(actual.keySet()).isEqualTo(expected.keySet());
    expected.forEach(
        (what, value) ->
            assertThat(value.equals(actual.get(what)))
                .as(() -> "%s: %.300s, not %.300s".formatted(what, actual.get(what), value))
                .isTrue());
    return spark;
  }

  public static String[] with(String[] options, String... more) {
    return Stream.concat(Stream.of(options), Stream.of(more)).toArray(String[]::new);
  }

  /** All but the compiled jobs, with each folder after its files. */
  private static List<Path> contents(Workspace workspace) throws IOException {
    try (Stream<Path> files = Files.walk(workspace.path(""))) {
      return files
          .filter(file -> !file.startsWith(workspace.path(".cache")))
          .sorted(Comparator.reverseOrder())
          .toList();
    }
  }

  private static Map<String, Object> seen(Workspace workspace, Result result) throws IOException {
    Map<String, Object> seen = new TreeMap<>(Map.of("standard output", result.out()));
    assertThat(result.report().get("components")).as(result.err()).isNotNull();
    Map<?, ?> components = (Map<?, ?>) requireNonNull(result.report().get("components"));
    components.forEach(
        (id, fields) ->
            ((Map<?, ?>) fields)
                .forEach(
                    (name, value) -> {
                      if (name.toString().startsWith("NB_") || name.equals("outputs")) {
                        seen.put(id + "." + name, value);
                      } else if (name.equals("rejectsFile") && value != null) {
                        seen.put("rejects of " + id, result.rejects(id.toString()));
                      }
                    }));
    for (Path file : contents(workspace)) {
      String name = workspace.path("").relativize(file).toString();
      if (Files.isRegularFile(file) && (!name.startsWith(".") || name.endsWith(".mv.db"))) {
        seen.put(name, meaning(file));
      }
    }
    return seen;
  }

  /** A file's content, without what differs from one run to the next. */
  private static Object meaning(Path file) throws IOException {
    String name = file.toString();
    if (name.endsWith(".mv.db")) {
      return rows(new TestDatabase("jdbc:h2:" + name.replace(".mv.db", ""), "", ""));
    } else if (name.endsWith(".db")) {
      return rows(new TestDatabase("jdbc:sqlite:" + name, "", ""));
    }
    try (InputStream in = Files.newInputStream(file)) {
      if (name.matches(".*\\.(zip|xlsx)")) {
        return entries(new ZipInputStream(in));
      }
      String text = text(name.endsWith(".gz") ? new GZIPInputStream(in) : in);
      if (name.endsWith(".tar.gz")) {
        return tarEntries(text);
      }
      // An Avro file's blocks end in a random marker.
      return name.endsWith(".avro") ? text.replace(text.substring(text.length() - 16), "") : text;
    }
  }

  private static Map<String, String> entries(ZipInputStream archive) throws IOException {
    Map<String, String> entries = new TreeMap<>();
    for (ZipEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
      entries.put(entry.getName(), text(archive));
    }
    return entries;
  }

  /** Each file follows a block with its name, size and type; other blocks hold times. */
  private static Map<String, String> tarEntries(String tar) {
    Map<String, String> entries = new TreeMap<>();
    for (int at = 0; tar.charAt(at) != 0; ) {
      int size = Integer.parseInt(tar.substring(at + 124, at + 135), 8);
      if (tar.charAt(at + 156) == '0') {
        entries.put(tar.substring(at, at + 100), tar.substring(at + 512, at + 512 + size));
      }
      at += (size + 1023) / 512 * 512;
    }
    return entries;
  }

  private static String text(InputStream in) throws IOException {
    return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
  }

  private static Map<String, List<String>> rows(TestDatabase unnamed) {
    TestDatabase database = unnamed;
    try {
      database.connect().close();
    } catch (SQLException refused) {
      database = new TestDatabase(unnamed.url(), "sa", "");
    }
    Map<String, List<String>> rows = new TreeMap<>();
    for (String table : database.tables()) {
      rows.put(table, database.rows("SELECT * FROM " + table));
    }
    return rows;
  }
}
