package io.millrace.model.catalogue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.api.settings.Setting;
import io.millrace.model.Fakes;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogueTest {
  @TempDir Path folder;

  private final List<String> loaded = new ArrayList<>();

  /** A loader that announces the classes, and notes which it is asked for. */
  private ClassLoader bundle(String name, String... classes) throws IOException {
    Path list = folder.resolve(name + "/META-INF/services/io.millrace.api.Component");
    Files.createDirectories(list.getParent());
    Files.writeString(list, "# a comment\r\n\r\n" + String.join(" \r\n", classes));
    URL[] path = {folder.resolve(name).toUri().toURL()};
    return new URLClassLoader(path, getClass().getClassLoader()) {
      @Override
      public Class<?> loadClass(String className) throws ClassNotFoundException {
        loaded.add(className);
        return super.loadClass(className);
      }
    };
  }

  @Test
  void onlyTheComponentsThatAreAskedForAreLoaded() throws IOException {
    Catalogue catalogue =
        Catalogue.of(
            bundle("one", Fakes.Say.class.getName(), Fakes.Query.class.getName()),
            bundle("two", Fakes.Filter.class.getName()));

    assertThat(catalogue.find("Filter").role()).isEqualTo(Role.TRANSFORM);
    assertThat(loaded).containsExactly(Fakes.Filter.class.getName());
    assertThat(catalogue.find("Table").component()).isInstanceOf(Fakes.Query.class);
    assertThat(catalogue.all())
        .extracting(ComponentType::name)
        .containsExactly("Table", "Say", "Filter");
  }

  @Test
  void aBrokenPlugInLeavesTheOthersAndIsNamed() throws IOException {
    Catalogue catalogue =
        Catalogue.of(bundle("one", "com.example.Gone", Fakes.Say.class.getName()));

    assertThat(catalogue.all()).extracting(ComponentType::name).containsExactly("Say");
    assertThat(catalogue.unknownType("Gone")).contains("com.example.Gone cannot be loaded");
  }

  @Test
  void aSettingIsShownByItsSibling() {
    SettingInfo encoding = Fakes.CATALOGUE.find("Store").settings().setting("encoding");

    assertThat(Stream.of("CREATE", "${action}")).allMatch(encoding::isShown);
    assertThat(Stream.of("none", null)).noneMatch(encoding::isShown);
  }

  record Undeclared(String name) {}

  record Unreadable(@Setting(help = "No.") Set<String> names) {}

  @Test
  void aRecordThatIsDeclaredWronglySaysWhere() {
    assertThatThrownBy(RecordType.of(Undeclared.class)::settings)
        .hasMessageEndingWith("Undeclared.name lacks @Setting");
    assertThatThrownBy(RecordType.of(Unreadable.class)::settings)
        .hasMessageContaining("Unreadable.names cannot hold a java.util.Set");
  }
}
