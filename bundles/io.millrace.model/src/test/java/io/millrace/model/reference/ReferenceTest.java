package io.millrace.model.reference;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.model.Fakes;
import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.job.Job;
import io.millrace.model.job.JobComponent;
import io.millrace.support.text.Json;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ReferenceTest {
  private static final Catalogue CATALOGUE = Fakes.CATALOGUE;

  @Test
  void theListGroupsSummariesByFamily() {
    assertThat(CatalogueText.list(CATALOGUE))
        .startsWith(
            """
            Database
              Store   Writes rows.
              Table   Reads a table.

            Misc
              Rows    Gives fixed rows.
            """);
  }

  @Test
  void aDescriptionHasEverySettingDownToNestedOnes() {
    assertThat(CatalogueText.describe(CATALOGUE.find("Map")))
        .contains("Joins and computes. A transform: from names one link.")
        .contains("  columns: names, each with the keys of columns.NAME, at least 1 (required)\n")
        .contains("  dieOnError: true or false (default false)\n")
        .contains("\ncolumns.NAME\n  A lone value in place of these keys is value.\n");
  }

  @Test
  void jsonHasAnObjectForEachComponent() {
    List<?> all = (List<?>) Json.parse(CatalogueJson.of(CATALOGUE.all()));

    Map<?, ?> store = (Map<?, ?>) all.get(0);
    Map<?, ?> action = (Map<?, ?>) ((List<?>) store.get("settings")).get(0);
    assertThat(all).hasSize(7);
    assertThat(List.of(store.get("type"), store.get("role"))).isEqualTo(List.of("Store", "sink"));
    assertThat(List.of(action.get("label"), action.get("kind"), action.get("default")))
        .isEqualTo(List.of("Action on table", "choice", "none"));
    assertThat(action.get("choices").toString()).contains("dropIfExistsAndCreate");
  }

  @Test
  void pagesKeepTheirTablesWhateverTheHelpHolds() {
    Map<String, String> pages = ReferencePages.of(CATALOGUE);

    assertThat(pages.get("README.md"))
        .contains("| [Rows](Rows.md) | Gives fixed rows. | tFixedFlowInput |\n");
    assertThat(pages.get("Rows.md"))
        .contains("| `repeat` | a whole number, 1 to 9 | `1` | How often, as in a\\|b. |\n");
    assertThat(pages.get("Store.md")).contains("Goes with `actionOnTable` set to `create`.");
    assertThat(pages.get("Table.md")).contains("stands for `connections/NAME.yaml`");
  }

  @Test
  void theJsonSchemaHasTheCheckersKeysAndNoLooseReference() {
    String text = JobJsonSchema.of(CATALOGUE);

    Map<?, ?> schema = (Map<?, ?>) Json.parse(text);
    Map<?, ?> definitions = (Map<?, ?>) schema.get("definitions");
    assertThat(keysOf(schema)).isEqualTo(Job.KEYS);
    assertThat(keysOf((Map<?, ?>) definitions.get("component"))).isEqualTo(JobComponent.KEYS);
    assertThat(Pattern.compile("#/definitions/([^\"]+)").matcher(text).results())
        .isNotEmpty()
        .allMatch(reference -> definitions.containsKey(reference.group(1)));
  }

  private static List<?> keysOf(Map<?, ?> object) {
    return List.copyOf(((Map<?, ?>) object.get("properties")).keySet());
  }
}
