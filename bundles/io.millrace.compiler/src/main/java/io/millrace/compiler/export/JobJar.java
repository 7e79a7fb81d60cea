package io.millrace.compiler.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.compiler.CompiledJob;
import io.millrace.runtime.JobMain;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes a job and its libraries as one jar, the same byte for byte each time. */
public final class JobJar {
  private static final String SERVICES = "META-INF/services/";
  private static final LocalDateTime FIXED_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);
  private static final Pattern LICENCE =
      Pattern.compile("(?i)(META-INF/)?[^/]*(LICEN[CS]E|NOTICE|COPYING)[^/]*(?<!\\.class)");

  private static final Pattern MODULE_ACCESS =
      Pattern.compile("--add-(opens|exports)=(\\S+)=ALL-UNNAMED");

  /** What describes one jar, and would be false of the merged one. */
  private static final Pattern LEFT_OUT =
      Pattern.compile(
          "META-INF/(MANIFEST\\.MF|INDEX\\.LIST|[^/]+\\.(SF|RSA|DSA|EC)|(maven|millrace|native-image)/.*)|(.*/)?module-info\\.class");

  private final ZipOutputStream zip;
  private final Set<String> written = new HashSet<>();
  private final SortedMap<String, StringBuilder> services = new TreeMap<>();

  private JobJar(ZipOutputStream zip) {
    this.zip = zip;
  }

  /** Writes the jar beside its place and then moves it there, so no half of one is ever run. */
  public static void write(
      CompiledJob job, List<Path> libraries, @Nullable String engine, Path target)
      throws IOException {
    Path staged =
        target.resolveSibling("." + target.getFileName() + "." + ProcessHandle.current().pid());
    try {
      try (ZipOutputStream zip =
          new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(staged)))) {
        JobJar jar = new JobJar(zip);
        jar.fill(job, libraries);
        if (engine != null) {
          jar.put(JobMain.ENGINE_ENTRY, engine.getBytes(UTF_8));
        }
      }
      Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(staged);
    }
  }

  private void fill(CompiledJob job, List<Path> libraries) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Main-Class", job.mainClass());
    manifest.getMainAttributes().putValue("Multi-Release", "true");
    manifest.getMainAttributes().putValue("Enable-Native-Access", "ALL-UNNAMED");
    for (String option : Installation.jvmOptions(libraries)) {
      Matcher access = MODULE_ACCESS.matcher(option);
      if (access.matches()) {
        String header = access.group(1).equals("opens") ? "Add-Opens" : "Add-Exports";
        manifest
            .getMainAttributes()
            .merge(new Attributes.Name(header), access.group(2), (all, one) -> all + " " + one);
      }
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    manifest.write(bytes);
    put(JarFile.MANIFEST_NAME, bytes.toByteArray());
    for (Map.Entry<String, byte[]> type : job.classes().entrySet()) {
      put(type.getKey().replace('.', '/') + ".class", type.getValue());
    }
    for (Path library : libraries) {
      add(library);
    }
    for (Map.Entry<String, StringBuilder> service : services.entrySet()) {
      put(service.getKey(), service.getValue().toString().getBytes(UTF_8));
    }
  }

  private void add(Path library) throws IOException {
    String libraryName = String.valueOf(library.getFileName()).replaceFirst("\\.jar$", "");
    try (Archive archive = new Archive(library)) {
      for (String name : archive.names()) {
        if (name.startsWith(SERVICES)) {
          services
              .computeIfAbsent(name, unused -> new StringBuilder())
              .append(new String(archive.read(name), UTF_8))
              .append('\n');
        } else if (LICENCE.matcher(name).matches()) {
          put(
              "META-INF/licenses/" + libraryName + "/" + name.replace("META-INF/", ""),
              archive.read(name));
        } else if (!LEFT_OUT.matcher(name).matches()) {
          put(name, archive.read(name));
        }
      }
    }
  }

  private void put(String name, byte[] content) throws IOException {
    if (written.add(name)) {
      ZipEntry entry = new ZipEntry(name);
      entry.setTimeLocal(FIXED_TIME);
      zip.putNextEntry(entry);
      zip.write(content);
    }
  }
}
