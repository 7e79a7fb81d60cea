package io.millrace.tests.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.reference.ReferencePages;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComponentReferenceTest {
  private static final String REGENERATE =
      "./mvnw test -Dheadless -pl tests/io.millrace.tests -am -Dtest=ComponentReferenceTest -Ddocs.write";

  private static final Path FOLDER = Installed.ROOT.resolve("docs/components");

  @Test
  void thePagesAreWhatTheDeclarationsAndExamplesGive(@TempDir Path scratch) throws IOException {
    Map<String, String> pages = ReferencePages.of(Installed.product());
    for (ComponentType type : Installed.product().all()) {
      pages.merge(
          type.name() + ".md", new ComponentExample(type.name()).section(scratch), String::concat);
    }
    if (System.getProperty("docs.write") != null) {
      replaceWith(pages);
    }

    Map<String, String> committed = committed();
    Set<String> stale = new TreeSet<>(pages.keySet());
    stale.addAll(committed.keySet());
    stale.removeIf(name -> Objects.equals(pages.get(name), committed.get(name)));
    assertThat(stale)
        .as("stale pages in docs/components; regenerate them with%n%s", REGENERATE)
        .isEmpty();
  }

  private static Map<String, String> committed() throws IOException {
    Map<String, String> pages = new HashMap<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(FOLDER, "*.{md,json}")) {
      for (Path file : files) {
        pages.put(file.getFileName().toString(), Files.readString(file));
      }
    }
    return pages;
  }

  private static void replaceWith(Map<String, String> pages) throws IOException {
    Files.createDirectories(FOLDER);
    for (String name : committed().keySet()) {
      Files.delete(FOLDER.resolve(name));
    }
    for (Map.Entry<String, String> page : pages.entrySet()) {
      Files.writeString(FOLDER.resolve(page.getKey()), page.getValue());
    }
  }
}
