package io.millrace.studio.tests;

import static io.millrace.studio.tests.Robot.await;
import static io.millrace.studio.tests.Robot.onUi;
import static io.millrace.studio.tests.Robot.press;
import static io.millrace.studio.tests.Robot.type;
import static io.millrace.studio.tests.Robot.ui;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.studio.Installation;
import io.millrace.studio.Studio;
import io.millrace.studio.forms.data.Passwords;
import io.millrace.studio.forms.grid.Grid;
import io.millrace.studio.ui.Ui;
import java.io.IOException;
import java.util.List;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ComponentViewTest {
  private static final String JOB =
      """
      job: people
      context:
        minimum: {type: int, default: 18}  # by law
      components:
        people:
          type: FixedFlowInput
          schema: {_id: string key, name: string, age: int}
          rows:
            - ["1", Ada, 36]  # the first
        adults:
          type: FilterRow
          from: people
          condition: row.age >= context.minimum
        store:
          type: OjaiOutput
          from: adults
          table: people   # stays
      layout:
        people: [80, 80]
        adults: [280, 80]
        store: [480, 80]
      """;

  @RegisterExtension final Bench bench = new Bench();

  @Test
  void eachChangeIsOneStepThatTouchesItsOwnLine() throws IOException {
    bench.open("people", JOB);
    Forms.select(bench, "store");

    Forms.fill("Table", "staff\n");
    String renamed = JOB.replace("table: people ", "table: staff ");
    bench.awaitText("with the table", renamed::equals);
    Forms.choose("Action on table", "Truncate");
    bench.awaitText("# stays\n    actionOnTable: truncate\n");
    Forms.fill(Forms.grid("Parent field path"), 1, "Parent field path", "Person\n");
    bench.awaitText("name: Person");
    Screen.find(
        StyledText.class,
        "preview",
        text -> text.getText().contains("\"Person\": {\"name\": string}"));
    Forms.field("Bulk write size", Text.class);
    Forms.toggle("Bulk write");
    bench.awaitText("bulkWrite: false");
    await(
        "the size to go",
        () ->
            Screen.all(Label.class).noneMatch(label -> label.getText().equals("Bulk write size")));

    press("ctrl+z", "ctrl+z", "ctrl+z");
    bench.awaitText("three steps back", renamed::equals);
    press("ctrl+z");
    bench.awaitText("as it was", JOB::equals);
  }

  @Test
  void halfTypedValuesSurviveSavingAndAnotherSelection() throws IOException {
    bench.open("people", JOB);
    Forms.select(bench, "store");

    Forms.fill("Table", "a: #b");
    press("ctrl+s");
    await("the save", () -> !bench.editor().isDirty());
    assertThat(bench.read("people.job.yaml")).contains("table: \"a: #b\"   # stays");

    Forms.fill("Table", "next");
    Forms.select(bench, "people");
    bench.awaitText("next");
  }

  @Test
  void expressionsCompleteAndAreCheckedBeforeTheyAreEntered() throws IOException {
    bench.write(
        "routines/Names.java",
        "public class Names { public static boolean isShort(String name) { return true; } }");
    bench.open("people", JOB);
    Forms.select(bench, "adults");

    Forms.fill("Condition", "row.name.lenth() > ");
    assertThat(Forms.complete())
        .anyMatch(line -> line.startsWith("row.age"))
        .anyMatch(line -> line.startsWith("globals.people.NB_LINE"))
        .anyMatch(line -> line.startsWith("Names.isShort(String name)"));
    type("minim");
    await(
        "the list to narrow",
        () -> Screen.all(Text.class).anyMatch(text -> text.getText().endsWith("minim")));
    press("Return");
    Screen.words("lenth() is undefined");
    assertThat(bench.text()).isEqualTo(JOB);

    press("Return");
    bench.awaitText("condition: row.name.lenth() > context.minimum\n");
  }

  @Test
  void inlineRowsAreTypedPastedAndCheckedInTheirCells() throws IOException {
    bench.open("people", JOB);
    Forms.select(bench, "people");
    Grid rows = Forms.grid("age");

    Forms.fill(rows, 1, "_id", "2\tAlan\told\t");
    bench.awaitText("# the first\n      - [2, Alan, old]\n");
    await("the cell's problem", () -> !rows.sheet().cell(1, 2).problems().isEmpty());
    String typed = bench.text();

    onUi(() -> Ui.copy("3\t\"two\nlines\"\t\r\n4\tnull\t007\r\n"));
    press("ctrl+v");
    bench.awaitText("- [3, \"two\\nlines\", null]\n      - [4, \"null\", 007]\n");
    press("ctrl+z");
    bench.awaitText("without the paste", typed::equals);
  }

  @Test
  void renamingAParameterFollowsItsReadersAndSecretsStayOutOfTheText() throws Exception {
    bench.open("people", JOB);
    Forms.showView();
    Grid context = Forms.grid("Default");

    Forms.fill(context, 0, "Name", "least\n");
    bench.awaitText("renamed", JOB.replace("minimum", "least")::equals);
    Forms.fill(context, 1, "Name", "token\tsecret\ts3cr3t-${x\n");
    bench.awaitText("${env:PEOPLE_TOKEN}");

    assertThat(bench.text()).doesNotContain("s3cr3t");
    assertThat(Passwords.environment(ui(Studio::project)))
        .containsEntry("PEOPLE_TOKEN", "s3cr3t-${x");
  }

  @Test
  void everyInstalledComponentHasItsForms() throws IOException {
    List<ComponentType> types = Installation.catalogue().all();
    String job =
        types.stream()
            .map(type -> "  c%s: {type: %<s}\n".formatted(type.name()))
            .collect(joining("", "components:\n", ""));
    bench.open("all", job);
    Forms.showView();

    for (ComponentType type : types) {
      onUi(() -> bench.editor().job().select("c" + type.name()));
      assertThat(ui(() -> Screen.all(Label.class).map(Label::getText).toList()))
          .as(type.name())
          .containsAll(
              type.allSettings().stream()
                  .filter(setting -> !setting.advanced() && setting.shownBy() == null)
                  .map(SettingInfo::label)
                  .toList());
    }
    assertThat(bench.text()).isEqualTo(job);
  }
}
