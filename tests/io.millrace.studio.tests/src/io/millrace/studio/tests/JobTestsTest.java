package io.millrace.studio.tests;

import static io.millrace.studio.tests.Robot.click;

import java.io.IOException;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Tree;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class JobTestsTest {
  private static final String TEST = "tests: {one row: {expect: {rows: {rows: [[%d]]}}}}\n";

  @RegisterExtension final Bench bench = new Bench();

  @Test
  void theRepositoryRunsAJobsTestsAndShowsTheRowsThatDiffer() throws IOException {
    bench.write(
        "daily.job.yaml",
        "components: {rows: {type: FixedFlowInput, schema: {n: int}, rows: [[1]]}}\n");
    bench.write("daily.test.yaml", TEST.formatted(2));
    Tree tree =
        Screen.find(
            Tree.class,
            "of the project",
            found -> found.getItemCount() > 0 && found.getItem(0).getText().equals("Jobs"));
    Screen.contextMenu(tree, Screen.treeItem("daily"), "t");
    Screen.dialog("Job Tests");
    Screen.find(Text.class, "of the difference", text -> text.getText().contains("+ row 1: [1]"));

    bench.write("daily.test.yaml", TEST.formatted(1));
    click(Screen.button("Run Again"));
    Screen.find(Text.class, "of the result", text -> text.getText().contains("1 test: 1 passed"));
    click(Screen.button("Close"));
  }
}
