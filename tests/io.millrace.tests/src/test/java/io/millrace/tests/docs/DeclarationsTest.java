package io.millrace.tests.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.RecordType;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.catalogue.Shape;
import io.millrace.model.check.CheckedJob;
import io.millrace.model.check.Checker;
import io.millrace.model.job.JobComponent;
import io.millrace.support.text.SettingText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds every component's declarations to what the checks, forms and reference rely on. */
class DeclarationsTest {
  @TempDir Path folder;

  static List<ComponentType> types() throws IOException {
    return Installed.product().all();
  }

  @ParameterizedTest
  @MethodSource("types")
  void helpIsSentencesAndNoKeyIsTaken(ComponentType type) {
    assertThat(type.help()).matches("(?s)\\S.*\\.");
    assertThat(type.allSettings())
        .extracting(SettingInfo::key)
        .doesNotHaveDuplicates()
        .doesNotContainAnyElementsOf(JobComponent.KEYS);
    checkSettings(type.allSettings(), new HashSet<>());
  }

  /** This is how a component arrives on the studio's canvas. */
  @ParameterizedTest
  @MethodSource("types")
  void aComponentWithNoSettingsYetGetsOrdinaryMessages(ComponentType type) {
    String job =
        """
        components:
          rows: {type: FixedFlowInput, schema: {id: int}, rows: [[1]]}
          new: {type: %s%s}
        """
            .formatted(type.name(), type.role().hasInput() ? ", from: rows" : "");

    CheckedJob checked = new Checker(Installed.CATALOGUE).check(folder.resolve("a.job.yaml"), job);

    assertThat(checked.steps()).containsKey("new");
    assertThat(checked.problems())
        .allSatisfy(problem -> assertThat(problem.message()).doesNotContain("Exception", "Error:"))
        .allMatch(problem -> "new".equals(problem.component()));
  }

  private static void checkSettings(List<SettingInfo> settings, Set<RecordType> seen) {
    for (SettingInfo setting : settings) {
      assertThat(setting.help()).as("the help of %s", setting.key()).matches("(?s)\\S.*\\.");
      String text = setting.defaultValue();
      if (text != null && setting.shape() instanceof Shape.Lone lone) {
        assertThatCode(() -> SettingText.parse(lone.type(), text))
            .as("the default of %s", setting.key())
            .doesNotThrowAnyException();
      }
      if (setting.shownBy() != null) {
        checkShownWhen(setting, settings);
      }
      if (setting.shape().innermost() instanceof Shape.Nested nested && seen.add(nested.type())) {
        checkSettings(nested.type().settings(), seen);
      }
    }
  }

  private static void checkShownWhen(SettingInfo setting, List<SettingInfo> siblings) {
    assertThat(siblings)
        .as("what shows %s: %s", setting.key(), setting.shownWhen())
        .filteredOn(sibling -> sibling.key().equals(setting.shownBy()))
        .singleElement()
        .satisfies(
            sibling -> {
              for (String value : setting.shownFor()) {
                SettingText.parse(((Shape.Lone) sibling.shape()).type(), value);
              }
            });
  }
}
