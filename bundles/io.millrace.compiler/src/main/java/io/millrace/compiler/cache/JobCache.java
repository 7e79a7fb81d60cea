package io.millrace.compiler.cache;

import static java.util.Objects.requireNonNullElse;

import io.millrace.compiler.CompiledJob;
import io.millrace.model.plan.Plan;
import io.millrace.runtime.Host;
import io.millrace.runtime.state.Fingerprint;
import io.millrace.runtime.state.StateDirectory;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Compiled jobs, one file each. An entry serves while the files that it was made from have the same
 * content and Millrace's own jars are the same. Reading one loads no parser and no compiler.
 */
public final class JobCache {
  private static final int MOST_ENTRIES = 2000;

  private final Path directory;
  private final List<Path> classPath;

  public JobCache(Path directory, List<Path> classPath) {
    this.directory = directory.resolve("jobs");
    this.classPath = classPath;
  }

  /** The user's cache folder, which {@code MILLRACE_CACHE} moves. */
  public static Path directory(Host host) {
    Map<String, String> environment = host.environment();
    String chosen = environment.get("MILLRACE_CACHE");
    if (chosen != null) {
      return host.path(chosen);
    }
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    return host.path(environment.getOrDefault("XDG_CACHE_HOME", home + "/.cache"))
        .resolve("millrace");
  }

  private File entry(String key) {
    Fingerprint name = new Fingerprint().add(key);
    for (Path jar : classPath) {
      File file = jar.toFile();
      long modified = file.lastModified();
      // Java leaves a star on the class path as it is if its folder has no jar.
      if (modified != 0 || file.exists()) {
        name.add(jar + " " + file.length() + " " + modified);
      }
    }
    return directory.resolve(Long.toHexString(name.value())).toFile();
  }

  /** Returns the job, or null if it has to be compiled. */
  public @Nullable CompiledJob find(Path jobFile) {
    return findByText(jobFile.toString());
  }

  /** Returns a job that {@link #keepByText} was given, or null. */
  public @Nullable CompiledJob findByText(String text) {
    try (InputStream file = new FileInputStream(entry(text))) {
      DataInputStream whole = new DataInputStream(file);
      long checksum = whole.readLong();
      byte[] bytes = whole.readAllBytes();
      return checksum == new Fingerprint().add(bytes).value()
          ? read(new DataInputStream(new ByteArrayInputStream(bytes)))
          : null;
    } catch (IOException absent) {
      return null;
    }
  }

  private static @Nullable CompiledJob read(DataInputStream in) throws IOException {
    if (fingerprint(readTexts(in)) != in.readLong()) {
      return null;
    }
    String mainClass = in.readUTF();
    String fingerprint = in.readUTF();
    Path project = Path.of(in.readUTF());
    List<String> libraries = readTexts(in);
    List<Path> jars = new ArrayList<>();
    for (String jar : readTexts(in)) {
      jars.add(Path.of(jar));
    }
    SortedMap<String, byte[]> classes = new TreeMap<>();
    for (String name : readTexts(in)) {
      classes.put(name, in.readNBytes(in.readInt()));
    }
    return new CompiledJob(mainClass, fingerprint, project, libraries, jars, classes);
  }

  /**
   * Keeps a job for next time, if that can be done safely. A cache that cannot be written only
   * costs time.
   *
   * @param readSince when compiling began, in milliseconds; a file changed since may not be in it
   * @return whether it was kept
   */
  public boolean keep(Path jobFile, Plan plan, CompiledJob job, long readSince) {
    return keep(jobFile.toString(), sourcesOf(jobFile, plan), plan, job, readSince);
  }

  /** Keeps a job that a command has made up, and that depends on nothing but its text. */
  public void keepByText(String text, Plan plan, CompiledJob job) {
    keep(text, List.of(), plan, job, 0);
  }

  private boolean keep(String key, List<String> files, Plan plan, CompiledJob job, long readSince) {
    try {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      DataOutputStream out = new DataOutputStream(bytes);
      writeTexts(out, files);
      out.writeLong(fingerprint(files));
      if (!plan.secrets().isEmpty()
          || files.stream().anyMatch(file -> changedSince(new File(file), readSince))) {
        return false;
      }
      out.writeUTF(job.mainClass());
      out.writeUTF(job.fingerprint());
      out.writeUTF(job.project().toString());
      writeTexts(out, job.libraries());
      writeTexts(out, job.jars().stream().map(Path::toString).toList());
      writeTexts(out, job.classes().keySet());
      for (byte[] classFile : job.classes().values()) {
        out.writeInt(classFile.length);
        out.write(classFile);
      }
      store(entry(key).toPath(), bytes.toByteArray());
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** The files and folders whose content decides what a job compiles to. */
  static List<String> sourcesOf(Path jobFile, Plan plan) {
    List<String> files =
        new ArrayList<>(
            List.of(jobFile.toString(), plan.projectRoot().resolve("routines").toString()));
    plan.files().forEach(file -> files.add(file.toString()));
    return files;
  }

  static boolean changedSince(File file, long millis) {
    File[] inside = requireNonNullElse(file.listFiles(), new File[0]);
    long modified = file.lastModified();
    return (modified >= millis && modified <= System.currentTimeMillis())
        || Arrays.stream(inside).anyMatch(child -> changedSince(child, millis));
  }

  private void store(Path entry, byte[] bytes) throws IOException {
    Files.createDirectories(directory);
    Path staged =
        entry.resolveSibling(entry.getFileName() + "." + Long.toHexString(System.nanoTime()));
    try (DataOutputStream out =
        new DataOutputStream(
            Channels.newOutputStream(
                StateDirectory.openPrivate(
                    staged, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)))) {
      out.writeLong(new Fingerprint().add(bytes).value());
      out.write(bytes);
    } catch (IOException e) {
      Files.deleteIfExists(staged);
      throw e;
    }
    Files.move(staged, entry, StandardCopyOption.ATOMIC_MOVE);
    File[] entries = requireNonNullElse(directory.toFile().listFiles(), new File[0]);
    if (entries.length > MOST_ENTRIES) {
      Map<File, Long> ages = new HashMap<>();
      Arrays.stream(entries).forEach(file -> ages.put(file, file.lastModified()));
      Arrays.sort(entries, Comparator.comparing(file -> ages.getOrDefault(file, 0L)));
      for (File oldest : Arrays.copyOf(entries, MOST_ENTRIES / 2)) {
        Files.deleteIfExists(oldest.toPath());
      }
    }
  }

  private static long fingerprint(List<String> files) throws IOException {
    Fingerprint fingerprint = new Fingerprint();
    for (String file : files) {
      fingerprint.addContent(new File(file));
    }
    return fingerprint.value();
  }

  private static List<String> readTexts(DataInputStream in) throws IOException {
    List<String> texts = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      texts.add(in.readUTF());
    }
    return texts;
  }

  private static void writeTexts(DataOutputStream out, Collection<String> texts)
      throws IOException {
    out.writeInt(texts.size());
    for (String text : texts) {
      out.writeUTF(text);
    }
  }
}
