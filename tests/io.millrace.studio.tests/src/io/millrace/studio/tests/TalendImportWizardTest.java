package io.millrace.studio.tests;

import static io.millrace.studio.tests.Robot.await;
import static io.millrace.studio.tests.Robot.click;
import static io.millrace.studio.tests.Robot.onUi;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.studio.Studio;
import io.millrace.studio.repository.TalendImportWizard;
import io.millrace.studio.ui.Ui;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TalendImportWizardTest {
  private static final String JOB =
      """
      <ProcessType>
        <node componentName="%s" posX="64" posY="64">
          <elementParameter name="UNIQUE_NAME" value="first"/>
          <elementParameter name="CODE" value="System.out.println(6 * 7 + &quot; rows&quot;);"/>
        </node>
      </ProcessType>""";

  @RegisterExtension final Bench bench = new Bench();

  @Test
  void aWorkspaceIsShownThenImportedAndItsJobRuns() throws IOException {
    bench.write("talend/process/answer_0.1.item", JOB.formatted("tJava"));
    bench.write("talend/process/riddle_0.1.item", JOB.formatted("tRiddle"));
    bench.write("empty/notes.txt", "");
    Path target = bench.root().resolve("new");
    Ui.later(TalendImportWizard::open);
    Screen.dialog("Import from Talend");
    Forms.fill("Talend's folder or zip", bench.root().resolve("empty").toString());
    Forms.fill("New project", bench.root().toString());
    Screen.words("folder is not empty");
    Forms.fill("New project", target.toString());
    click(Screen.button("Next >"));
    Screen.words("there is no Talend job here");

    click(Screen.button("< Back"));
    Forms.fill("Talend's folder or zip", bench.root().resolve("talend").toString());
    click(Screen.button("Next >"));
    assertThat(Screen.awaitRows("To do", 2))
        .containsExactly(
            List.of(
                "riddle",
                "needs work",
                "riddle (tRiddle): Millrace has no such component; put another in its place"),
            List.of("answer", "converted", ""));
    assertThat(target).doesNotExist();
    Forms.answer("Import from Talend", "Finish");
    Screen.awaitMainWindow();

    await("the new project", () -> Studio.files().contains(target.resolve("import-report.md")));
    onUi(() -> Studio.open(target.resolve("jobs/answer.job.yaml")));
    bench.follow("answer");
    bench.run();
    bench.awaitConsole("42 rows");
  }
}
