package io.millrace.compiler.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.compiler.CompiledJob;
import io.millrace.runtime.JobMain;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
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
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes a job and its libraries as one jar, the same byte for byte each time. */
final class JobJar {
  private static final Pattern MODULE_ACCESS =
      Pattern.compile("--add-(opens|exports)=(\\S+)=ALL-UNNAMED");
  private static final int BUFFER_BYTES = 1 << 18;

  /** Of two files of one name, the first counts, as on a class path. */
  private final Map<String, PackedFile> files = new LinkedHashMap<>();

  JobJar(CompiledJob job, List<Library> libraries, Set<String> jvmOptions, @Nullable String engine)
      throws IOException {
    add(JarFile.MANIFEST_NAME, manifest(job, libraries, jvmOptions));
    add(JobMain.FINGERPRINT_ENTRY, job.fingerprint().getBytes(UTF_8));
    if (engine != null) {
      add(JobMain.ENGINE_ENTRY, engine.getBytes(UTF_8));
    }
    job.classes().forEach((name, bytes) -> add(name.replace('.', '/') + ".class", bytes));
    SortedMap<String, String> services = new TreeMap<>();
    StringBuilder credits = new StringBuilder("The libraries in this jar, and their licences\n\n");
    for (Library library : libraries) {
      library.files().forEach(file -> files.putIfAbsent(file.name(), file));
      library
          .services()
          .forEach((name, providers) -> services.merge(name, providers, String::concat));
      credits.append(library.credit()).append('\n');
    }
    services.forEach((name, providers) -> add(name, providers.getBytes(UTF_8)));
    add(Library.LICENCES + "README.txt", credits.toString().getBytes(UTF_8));
  }

  private void add(String name, byte[] content) {
    files.putIfAbsent(name, PackedFile.of(name, content));
  }

  private static byte[] manifest(CompiledJob job, List<Library> libraries, Set<String> jvmOptions)
      throws IOException {
    Manifest manifest = new Manifest();
    Attributes headers = manifest.getMainAttributes();
    headers.putValue("Manifest-Version", "1.0");
    headers.putValue("Main-Class", job.mainClass());
    if (libraries.stream()
        .flatMap(library -> library.files().stream())
        .anyMatch(file -> Releases.isForLaterJava(file.name()))) {
      headers.putValue("Multi-Release", "true");
    }
    headers.putValue("Enable-Native-Access", "ALL-UNNAMED");
    for (String option : jvmOptions) {
      Matcher access = MODULE_ACCESS.matcher(option);
      if (access.matches()) {
        String header = access.group(1).equals("opens") ? "Add-Opens" : "Add-Exports";
        headers.merge(new Attributes.Name(header), access.group(2), (all, one) -> all + " " + one);
      }
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    manifest.write(bytes);
    return bytes.toByteArray();
  }

  void writeTo(Path jar) throws IOException {
    try (ZipArchiveOutputStream zip =
        new ZipArchiveOutputStream(
            new BufferedOutputStream(Files.newOutputStream(jar), BUFFER_BYTES))) {
      for (PackedFile file : files.values()) {
        file.writeTo(zip);
      }
    }
  }
}
