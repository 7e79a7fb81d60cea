package io.millrace.studio.tests;

import static io.millrace.studio.tests.Robot.await;
import static io.millrace.studio.tests.Robot.click;
import static io.millrace.studio.tests.Robot.doubleClick;
import static io.millrace.studio.tests.Robot.press;
import static io.millrace.studio.tests.Robot.type;
import static io.millrace.studio.tests.Robot.ui;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.studio.Studio;
import io.millrace.studio.app.Card;
import io.millrace.studio.run.JobRun;
import java.io.IOException;
import java.util.List;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Tree;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RepositoryTest {
  @RegisterExtension final Bench bench = new Bench();

  @Test
  void newJobIsMadeInItsGroupThenRenamedDuplicatedAndDeleted() throws IOException {
    press("ctrl+n");
    Screen.dialog("New Job");
    type("daily\tsales\n");
    bench.follow("daily");
    assertThat(bench.read("sales/daily.job.yaml")).isEqualTo("job: daily\n");

    click(Screen.treeItem("daily"));
    press("F2");
    Screen.dialog("Rename or Move");
    type("sales/weekly\n");
    bench.follow("weekly");
    assertThat(bench.read("sales/weekly.job.yaml")).isEqualTo("job: weekly\n");

    Screen.contextMenu(tree(), Screen.treeItem("weekly"), "u");
    Screen.dialog("Duplicate");
    type("monthly\n");
    bench.follow("monthly");

    click(Screen.treeItem("weekly"));
    press("Delete");
    click(Screen.button("Delete"));
    await("the list", () -> jobs().equals(List.of("monthly.job.yaml")));
  }

  @Test
  void newJobNeverReplacesOne() throws IOException {
    bench.write("daily.job.yaml", "job: mine\n");
    Screen.treeItem("daily");
    press("ctrl+n");
    Screen.dialog("New Job");
    type("daily\n");
    Screen.words("There is a job of this name already.");
    press("Escape");

    assertThat(bench.read("daily.job.yaml")).isEqualTo("job: mine\n");
  }

  @Test
  void filesMadeElsewhereAppearAndOpen() throws IOException {
    bench.write("contexts/production.yaml", "# none yet\n");
    bench.write("routines/Names.java", "public class Names {}\n");
    Screen.treeItem("production");

    doubleClick(Screen.treeItem("Names"));

    Screen.find(
        StyledText.class,
        "of the routine",
        text -> text.getText().equals("public class Names {}\n"));
  }

  @Test
  void welcomePageCopiesAnExample() {
    Card example =
        Screen.find(Card.class, "of the example", card -> card.title().equals("revenue-report"));
    ui(
        () -> {
          Composite page = example.getParent();
          while (!(page instanceof ScrolledComposite)) {
            page = page.getParent();
          }
          ((ScrolledComposite) page).showControl(example);
          page.update();
          return page;
        });
    click(Screen.centre(example));
    createProjectIn("revenue-report");

    bench.follow("revenue");
    assertThat(bench.run()).isEqualTo(JobRun.Outcome.SUCCEEDED);
    assertThat(bench.root().resolve("revenue-report/out/unknown-customers.csv")).isNotEmptyFile();
  }

  @Test
  void newProjectOpensWithItsFirstJob() {
    click(
        Screen.centre(
            Screen.find(Card.class, "for a project", card -> card.title().equals("New project"))));
    createProjectIn("my-project");

    bench.follow("big-orders");
    assertThat(ui(() -> bench.editor().job().problems())).isEmpty();
  }

  private void createProjectIn(String name) {
    Screen.dialog("New Project");
    press("Tab ctrl+a");
    type(bench.root() + "\n");
    await("the new project", () -> Studio.project().root().equals(bench.root().resolve(name)));
    Screen.awaitMainWindow();
  }

  private static Tree tree() {
    return Screen.find(
        Tree.class,
        "of the project",
        tree -> tree.getItemCount() > 0 && tree.getItem(0).getText().equals("Jobs"));
  }

  private static List<String> jobs() {
    return Studio.files().stream()
        .map(file -> file.getFileName().toString())
        .filter(name -> name.endsWith(".job.yaml"))
        .toList();
  }
}
