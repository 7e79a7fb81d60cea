package io.millrace.compiler.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * What a jar or a folder of classes adds to exported jars. Many threads may copy from it at once.
 */
final class Library implements Closeable {
  static final String LICENCES = "META-INF/licenses/";
  private static final String SERVICES = "META-INF/services/";
  private static final Pattern LICENCE =
      Pattern.compile(
          "(?i)(META-INF/(maven/.*/)?)?[^/]*(LICEN[CS]E|NOTICE|COPYING)[^/]*(?<!\\.class)");

  /** What describes one jar, and would be false of the merged one. */
  private static final Pattern LEFT_OUT =
      Pattern.compile(
          "META-INF/(MANIFEST\\.MF|INDEX\\.LIST|[^/]+\\.(SF|RSA|DSA|EC)|(maven|millrace|native-image)/.*)|(.*/)?module-info\\.class");

  /** Jackson's tuning for a later Java, which would give every jar {@link Releases} to search. */
  private static final Pattern SPARE =
      Pattern.compile("META-INF/versions/\\d+/com/fasterxml/jackson/core/internal/shaded/fdp/.*");

  private final @Nullable ZipFile jar;
  private final List<PackedFile> files = new ArrayList<>();
  private final Map<String, String> services = new TreeMap<>();
  private final String credit;

  Library(Path path) throws IOException {
    String name = String.valueOf(path.getFileName()).replaceFirst("\\.jar$", "");
    try (Archive archive = new Archive(path)) {
      jar = Files.isDirectory(path) ? null : ZipFile.builder().setPath(path).get();
      boolean hasLicenceText = false;
      for (Map.Entry<String, String> entry : Releases.resolve(archive.names()).entrySet()) {
        String file = entry.getKey();
        String source = entry.getValue();
        if (file.startsWith(SERVICES)) {
          services.put(file, new String(archive.read(source), UTF_8) + "\n");
        } else if (!file.endsWith(".class") && LICENCE.matcher(file).matches()) {
          add(LICENCES + name + "/" + file.substring(file.lastIndexOf('/') + 1), source, archive);
          hasLicenceText |= !file.toUpperCase(Locale.ROOT).contains("NOTICE");
        } else if (!LEFT_OUT.matcher(file).matches() && !SPARE.matcher(file).matches()) {
          add(file, source, archive);
        }
      }
      credit =
          name
              + ": "
              + (hasLicenceText ? "see the folder of its name" : LicenceNames.of(name, archive));
    }
  }

  private void add(String name, String source, Archive archive) throws IOException {
    files.add(
        jar == null
            ? PackedFile.of(name, archive.read(source))
            : PackedFile.of(name, jar, jar.getEntry(source)));
  }

  List<PackedFile> files() {
    return files;
  }

  /** The lists of service providers, which all libraries of a jar share, by file name. */
  Map<String, String> services() {
    return services;
  }

  /** Its name and its licence, in one line. */
  String credit() {
    return credit;
  }

  @Override
  public void close() throws IOException {
    if (jar != null) {
      jar.close();
    }
  }
}
