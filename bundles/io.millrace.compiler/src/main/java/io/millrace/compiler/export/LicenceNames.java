package io.millrace.compiler.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;

/** Names the licence of a library whose jar lacks the text. */
final class LicenceNames {
  private static final Pattern IN_POM = Pattern.compile("<license>\\s*<name>([^<]+)</name>");

  /** By the start of a jar's name, for those that state it badly or not at all. */
  private static final SortedMap<String, String> KNOWN =
      new TreeMap<>(
          Map.of(
              "antlr4-runtime-", "BSD-3-Clause",
              "h2-", "MPL-2.0 or EPL-1.0",
              "io.millrace.", "Apache-2.0",
              "mariadb-java-client-", "LGPL-2.1-or-later",
              "mssql-jdbc-", "MIT",
              "parquet-", "Apache-2.0"));

  private LicenceNames() {}

  static String of(String jarName, Archive archive) throws IOException {
    for (Map.Entry<String, String> known : KNOWN.entrySet()) {
      if (jarName.startsWith(known.getKey())) {
        return known.getValue();
      }
    }
    Set<String> stated = new LinkedHashSet<>();
    String inManifest = null;
    for (String file : archive.names()) {
      if (file.startsWith("META-INF/maven/") && file.endsWith("/pom.xml")) {
        IN_POM
            .matcher(new String(archive.read(file), UTF_8))
            .results()
            .forEach(licence -> stated.add(licence.group(1).strip()));
      } else if (file.equals(JarFile.MANIFEST_NAME)) {
        inManifest =
            new Manifest(new ByteArrayInputStream(archive.read(file)))
                .getMainAttributes()
                .getValue("Bundle-License");
      }
    }
    return stated.isEmpty()
        ? requireNonNullElse(inManifest, "not stated in its jar")
        : String.join("; ", stated);
  }
}
