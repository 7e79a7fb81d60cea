package io.millrace.tests.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.api.Component;
import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.catalogue.ComponentType;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The project's own components, and its folder. */
final class Installed {
  static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();
  static final Catalogue CATALOGUE = Catalogue.of(Installed.class.getClassLoader());

  private Installed() {}

  /** The components that the bundles in {@code components/} announce, without any test's. */
  static Catalogue product() throws IOException {
    Set<String> announced = new TreeSet<>();
    try (DirectoryStream<Path> bundles = Files.newDirectoryStream(ROOT.resolve("components"))) {
      for (Path bundle : bundles) {
        Path list =
            bundle.resolve("src/main/resources/META-INF/services/" + Component.class.getName());
        if (Files.exists(list)) {
          announced.addAll(Files.readAllLines(list));
        }
      }
    }
    announced.removeIf(line -> line.isBlank() || line.startsWith("#"));
    List<Component<?>> components = new ArrayList<>();
    for (ComponentType type : CATALOGUE.all()) {
      if (announced.remove(type.component().getClass().getName())) {
        components.add(type.component());
      }
    }
    assertThat(CATALOGUE.failures()).isEmpty();
    assertThat(announced)
        .as("components whose bundle tests/io.millrace.tests/pom.xml lacks")
        .isEmpty();
    return Catalogue.ofComponents(components.toArray(new Component<?>[0]));
  }
}
