package io.millrace.studio.editor;

import io.millrace.studio.problems.ProjectProblems;
import io.millrace.studio.text.SourcePane;
import io.millrace.studio.text.Syntax;
import io.millrace.studio.ui.Layouts;
import org.eclipse.swt.widgets.Composite;

/** Edits a project's other files as text: contexts, routines, schemas, connections and data. */
public final class TextEditor extends BufferEditor {
  public static final String ID = "io.millrace.studio.textEditor";

  private SourcePane source;

  @Override
  public void createPartControl(Composite parent) {
    Layouts.column(parent);
    new NoticeBar(parent, buffer());
    source = createSource(parent, Syntax.of(buffer().file()));
    Layouts.filling(source.control());
    ProjectProblems.listeners().add(source.control(), this::showProblems);
    showProblems();
  }

  @Override
  protected SourcePane showSource() {
    return source;
  }

  @Override
  public void setFocus() {
    source.widget().setFocus();
  }

  private void showProblems() {
    source.show(
        ProjectProblems.all().stream()
            .filter(problem -> problem.position().file().equals(buffer().file()))
            .toList());
  }
}
