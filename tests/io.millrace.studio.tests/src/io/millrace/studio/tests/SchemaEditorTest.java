package io.millrace.studio.tests;

import static io.millrace.studio.tests.Robot.await;
import static io.millrace.studio.tests.Robot.click;
import static io.millrace.studio.tests.Robot.doubleClick;
import static io.millrace.studio.tests.Robot.press;
import static io.millrace.studio.tests.Robot.type;
import static io.millrace.studio.tests.Robot.ui;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.studio.canvas.Port;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SchemaEditorTest {
  private static final String JOB =
      """
      components:
        people:
          type: FixedFlowInput
          schema:
            _id: string key
            # In full.
            name: string
            age: int  # years
          rows:
            - [a, Ada, 36]
        adults:
          type: FilterRow
          from: people
          condition: row.age > 17 && !"row.age".isEmpty()
        sorted: {type: SortRow, from: adults, by: [age desc, name]}
        store: {type: OjaiOutput, from: sorted, table: people, mapping: {age: Status}}
      layout: {people: [80, 80], adults: [240, 80], sorted: [400, 80], store: [560, 80]}
      """;
  private static final String USER =
      """
      components:
        people: {type: FixedFlowInput, schema: person, rows: [[Ada, 36]]}
        adults: {type: FilterRow, from: people, condition: row.age > 17}
      layout: {people: [80, 80], adults: [240, 80]}
      """;

  @RegisterExtension final Bench bench = new Bench();

  @Test
  void cellsFollowTheirColumnsAndRenamesPropagate() throws IOException {
    bench.open("people", JOB);
    Forms.select(bench, "people");
    click(Screen.button("Edit Schema…"));
    Screen.dialog("Schema of people");

    type("salary\tdecimal(10,2)\t");
    Forms.fill(Forms.grid("Column"), 2, "Column", "years\t");
    press("alt+Up");
    Forms.answer("Schema of people", "OK");
    Forms.answer("Propagate", "Yes");

    bench.awaitText("mapping: {years: Status}");
    assertThat(bench.text())
        .contains(
            "years: int  # years\n",
            "# In full.\n      name: string\n      salary: decimal(10,2)\n")
        .contains(
            "- [a, 36, Ada, null]", "row.years > 17 && !\"row.age\"", "by: [years desc, name]");
    assertThat(ui(() -> bench.editor().job().problems())).isEmpty();
  }

  @Test
  void savingToTheRepositoryLeavesTheNameInTheJob() throws IOException {
    bench.open("people", USER.replace("person", "{name: string, age: int}"));
    Forms.select(bench, "people");
    click(Screen.button("Edit Schema…"));
    Screen.dialog("Schema of people");
    type("city\n");

    click(Screen.button("Save to Repository…"));
    Screen.dialog("New Schema");
    press("ctrl+a");
    type("crm/person\n");

    bench.awaitText("schema: crm/person, rows: [[Ada, 36, null]]");
    assertThat(bench.read("schemas/crm/person.yaml"))
        .isEqualTo("name: string\nage: int\ncity: string\n");
    await("no problems", () -> bench.editor().job().problems().isEmpty());
  }

  @Test
  void aNewLinkOffersTheIdUpstream() throws IOException {
    bench.open(
        "new",
        "components:\n  rows: {type: FixedFlowInput}\n  store: {type: OjaiOutput}\nlayout: {rows: [80, 80], store: [300, 80]}\n");

    bench.dragLink("rows", Port.ROW, "store");
    Forms.answer("Propagate", "Yes");

    bench.awaitText("schema: {_id: string key}");
  }

  @Test
  void updatingTheRepositoryReachesOpenAndClosedJobs() throws IOException {
    Path closed = editPerson();
    Forms.answer("Propagate", "Yes");

    String followed = USER.replace("row.age", "row.years");
    bench.awaitText("with the new name", followed::equals);
    await("the closed job", () -> contentOf(closed).equals(followed));
    assertThat(bench.read("schemas/person.yaml"))
        .isEqualTo("# A person.\nname: string\nyears: int # whole\n");
  }

  @Test
  void jobsThatAreNotToFollowKeepTheOldColumns() throws IOException {
    Path closed = editPerson();
    Forms.answer("Propagate", "No");

    bench.awaitText("row.years");
    await(
        "the closed job",
        () -> contentOf(closed).equals(USER.replace("person", "{name: string, age: int}")));
  }

  @Test
  void changingToBuiltInAndSyncingLeaveTheRepositoryAlone() throws IOException {
    bench.write("schemas/person.yaml", "name: string\nage: int\n");
    bench.open(
        "people",
        USER.replace("FilterRow", "JavaRow")
            .replace("condition: row.age > 17", "code: out.age++;"));
    Forms.select(bench, "people");
    click(Screen.button("Edit Schema…"));
    Forms.answer("Edit Schema", "Change to Built-In");
    Screen.dialog("Schema of people");
    type("city\n");
    Forms.answer("Schema of people", "OK");
    bench.awaitText("rows: [[Ada, 36, null]]");

    Forms.select(bench, "adults");
    click(Screen.button("Sync Columns"));

    bench.awaitText("out.age++;, schema: {name: string, age: int, city: string}");
    assertThat(bench.read("schemas/person.yaml")).isEqualTo("name: string\nage: int\n");
  }

  @Test
  void guessingTakesTheColumnsOfTheComponentsFile() throws IOException {
    bench.write("in.csv", "id;Order Date;price\n1;2026-01-31;2.50\n");
    bench.open(
        "read", "components:\n  in:\n    type: FileInputDelimited\n    path: ${project}/in.csv\n");
    Forms.select(bench, "in");
    click(Screen.button("Edit Schema…"));
    Screen.dialog("Schema of in");

    click(Screen.tool("Guess from File"));
    Screen.words("Guessed from in.csv");
    Forms.answer("Schema of in", "OK");

    bench.awaitText("price: decimal");
    assertThat(ui(() -> bench.editor().job().problems())).isEmpty();
  }

  @Test
  void theLastOfAThousandColumnsChangesOneLine() throws IOException {
    String wide =
        IntStream.range(0, 1000).mapToObj(index -> "c" + index + ": int\n").collect(joining());
    Path file = bench.write("schemas/wide.yaml", wide);
    doubleClick(Screen.treeItem("wide"));
    Screen.dialog("Schema wide");

    press("ctrl+Home", "ctrl+End", "Up", "Right");
    type("Float\n");
    press("Escape");
    Forms.answer("Unsaved Columns", "Save");

    await("the file", () -> contentOf(file).equals(wide.replace("c999: int", "c999: float")));
  }

  /** Renames a column of a schema that two jobs use, and returns the one that is not open. */
  private Path editPerson() throws IOException {
    bench.write("schemas/person.yaml", "# A person.\nname: string\nage: int # whole\n");
    Path closed = bench.write("other.job.yaml", USER);
    bench.open("people", USER);
    Forms.select(bench, "people");
    click(Screen.button("Edit Schema…"));
    Forms.answer("Edit Schema", "Update Repository");
    Screen.dialog("Schema person");
    Forms.fill(Forms.grid("Column"), 1, "Column", "years");
    click(Screen.button("OK"));
    return closed;
  }

  private static String contentOf(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
