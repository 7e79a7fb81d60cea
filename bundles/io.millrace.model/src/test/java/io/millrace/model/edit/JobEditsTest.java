package io.millrace.model.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.millrace.api.Link;
import io.millrace.api.TableAction;
import io.millrace.model.Fakes;
import io.millrace.model.Problem;
import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.check.Checker;
import io.millrace.model.job.Job;
import io.millrace.model.job.Wire;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobEditsTest {
  private static final Catalogue CATALOGUE = Fakes.CATALOGUE;
  private static final String JOB =
      """
      job: demo
      components:
        orders: {type: Rows, schema: {id: int, lands: string}}

        # Where they go.
        lands:
          type: Rows   # for now
          schema: {id: int, name: string}

        map:
          type: Map
          from: orders
          lookups:
            lands:
              keys: {id: row.id}
          allOf: [row, lands]
          columns:
            lands: row.lands
            name: lands.name
            both: {type: string, value: '"lands.name" + lands.name.trim()'}

        done:
          type: Say
          after: [map, lands]
          when: globals.lands.NB_LINE > 0
          message: "lands: ${lands.NB_LINE} $${lands.NB_LINE}"
      layout:
        lands: [10, 20]
      """;

  @TempDir Path root;

  private List<Problem> problems(String job) {
    return new Checker(CATALOGUE).check(root.resolve("a.job.yaml"), job).problems();
  }

  @Test
  void renamingFollowsEveryUseAndNothingElse() {
    String renamed = JobEdits.renameComponent(JOB, "lands", "nations", CATALOGUE);

    assertThat(renamed)
        .isEqualTo(
            JOB.replace("  lands:\n", "  nations:\n")
                .replace(", lands]", ", nations]")
                .replace(" lands.name", " nations.name")
                .replace("globals.lands", "globals.nations")
                .replace(" ${lands", " ${nations")
                .replace("lands: [10", "nations: [10"));
    assertThat(problems(renamed)).isEmpty();
    assertThat(JobEdits.renameComponent(renamed, "nations", "lands", CATALOGUE)).isEqualTo(JOB);
  }

  @Test
  void anIdThatJavaCannotSpellStillGivesAValidJob() {
    String renamed = JobEdits.renameComponent(JOB, "lands", "all-lands", CATALOGUE);

    assertThat(renamed).contains("as: lands", "globals[\"all-lands\"].NB_LINE");
    assertThat(problems(renamed)).isEmpty();
  }

  @Test
  void aTakenOrInvalidIdIsRefused() {
    assertThatThrownBy(() -> JobEdits.renameComponent(JOB, "lands", "map", CATALOGUE))
        .hasMessage("there is a component 'map' already");
    assertThatThrownBy(() -> JobEdits.addComponent(JOB, "a.b", "Say", Map.of(), null))
        .hasMessageStartingWith("an ID must start with a letter");
  }

  @Test
  void aJobGrowsFromNothingWithItsKeysInOrder() {
    String job = JobEdits.addComponent("", "a", "Rows", Map.of(), new Job.Point(1, 2));
    job =
        JobEdits.addComponent(
            job, "b", "Store", Map.of("actionOnTable", TableAction.TRUNCATE), null);
    job = JobEdits.connect(job, Wire.Type.ROW, Link.parse("a"), "b", CATALOGUE);
    job = JobEdits.connect(job, Wire.Type.ROW, Link.parse("a.reject"), "b", CATALOGUE);
    job = JobEdits.setActive(job, List.of("b"), false);
    job = JobEdits.set(job, List.of("notes", 0), Map.of("text", "Hello"));
    job = JobEdits.set(job, List.of("job"), "new");
    job = JobEdits.place(job, Map.of("b", new Job.Point(3, 4)));

    assertThat(job)
        .isEqualTo(
            """
            job: new
            components:
              a:
                type: Rows
              b:
                type: Store
                active: false
                from: [a, a.reject]
                actionOnTable: truncate
            notes:
              - {text: Hello}
            layout:
              a: [1, 2]
              b: [3, 4]
            """);
  }

  @Test
  void addingAndRemovingLeavesTheFileAsItWas() {
    String added = JobEdits.addComponent(JOB, "x", "Rows", Map.of(), new Job.Point(0, 0));
    for (Wire.Type type : Wire.Type.values()) {
      String linked = JobEdits.connect(added, type, Link.parse("x"), "map", CATALOGUE);

      assertThat(linked).isNotEqualTo(added);
      assertThat(JobEdits.connect(linked, type, Link.parse("x.main"), "map", CATALOGUE))
          .isEqualTo(linked);
      assertThat(JobEdits.disconnect(linked, type, Link.parse("x"), "map", CATALOGUE))
          .isEqualTo(added);
      assertThat(JobEdits.removeComponents(linked, List.of("x"), CATALOGUE)).isEqualTo(JOB);
    }
    assertThat(added).contains("NB_LINE}\"\n\n  x:\n    type: Rows\nlayout:");
  }

  @Test
  void pastedComponentsKeepTheirCommentsAndGetFreeIds() {
    String clip = Clipboard.copy(JOB, List.of("lands", "map"));

    Clipboard.Pasted again = Clipboard.paste(JOB, clip, new Job.Point(5, 5), CATALOGUE);
    Clipboard.Pasted elsewhere =
        Clipboard.paste("job: other\r\n", clip, new Job.Point(0, 0), CATALOGUE);

    assertThat(again.ids()).containsExactly("lands2", "map2");
    assertThat(again.text())
        .contains("\n\n  # Where they go.\n  lands2:\n    type: Rows   # for now\n")
        .contains("name: lands2.name")
        .endsWith("  lands2: [15, 25]\n");
    assertThat(problems(again.text())).isEmpty();
    assertThat(elsewhere.text()).contains("  map:\r\n    type: Map\r\n    lookups:\r\n");
  }
}
