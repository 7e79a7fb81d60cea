package io.millrace.studio.problems;

import static java.util.Objects.requireNonNullElse;

import io.millrace.model.Problem;
import io.millrace.studio.Studio;
import io.millrace.studio.editor.JobEditor;
import io.millrace.studio.ui.Columns;
import io.millrace.studio.ui.Ui;
import java.util.List;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.part.ViewPart;

/** Lists the project's problems. A double click leads to the component, or to the line. */
public final class ProblemsView extends ViewPart {
  public static final String ID = "io.millrace.studio.problems";

  private Columns<Problem> table;

  @Override
  public void createPartControl(Composite parent) {
    table = new Columns<>(parent, Problem.class);
    table.add("Problem", 62, Problem::message, problem -> "error");
    table.add("Component", 15, problem -> requireNonNullElse(problem.component(), ""));
    table.add(
        "Where",
        23,
        problem -> problem.position().file().getFileName() + ":" + problem.position().line());
    table.viewer().addDoubleClickListener(event -> table.selected().ifPresent(ProblemsView::open));
    MenuManager menu = new MenuManager();
    menu.add(
        Ui.action(
            "Show in Source",
            () -> table.selected().ifPresent(problem -> Studio.open(problem.position()))));
    menu.add(
        Ui.action(
            "Copy", () -> table.selected().ifPresent(problem -> Ui.copy(problem.toString()))));
    table.viewer().getTable().setMenu(menu.createContextMenu(parent));
    ProjectProblems.listeners().add(parent, this::refresh);
    refresh();
  }

  @Override
  public void setFocus() {
    table.control().setFocus();
  }

  private void refresh() {
    List<Problem> problems = ProjectProblems.all();
    if (!problems.equals(table.viewer().getInput())) {
      table.viewer().setInput(problems);
      setPartName(problems.isEmpty() ? "Problems" : "Problems (" + problems.size() + ")");
    }
  }

  private static void open(Problem problem) {
    String component = problem.component();
    if (component != null && Studio.open(problem.position().file()) instanceof JobEditor editor) {
      editor.showDesign();
      editor.job().whenCurrent(() -> editor.job().select(component));
    } else {
      Studio.open(problem.position());
    }
  }
}
