package io.millrace.studio.run;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Link;
import io.millrace.runtime.report.Figures;
import io.millrace.studio.OpenJob;
import io.millrace.studio.Studio;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.Ui;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;
import org.eclipse.ui.part.ViewPart;
import org.jspecify.annotations.Nullable;

/** The first rows on a link. Fetching them writes to no output and runs no action. */
public final class PreviewView extends ViewPart {
  public static final String ID = "io.millrace.studio.preview";

  private static final List<String> LIMITS = List.of("100", "1000", "10000");

  private Label title;
  private Combo limit;
  private ToolItem again;
  private ToolItem stop;
  private RowsTable rows;
  private Text message;
  private Runnable repeat = () -> {};
  private @Nullable FutureTask<?> fetching;

  /** Previews the job as it stands in its editor, saved or not. */
  public static void preview(OpenJob job, Link link) {
    if (Studio.showView(ID) instanceof PreviewView view) {
      view.repeat = () -> preview(job, link);
      job.flush();
      job.whenCurrent(() -> view.fetch(job, link));
    }
  }

  @Override
  public void createPartControl(Composite parent) {
    Composite header = Layouts.strip(Layouts.column(parent), 4);
    title =
        Layouts.wide(Layouts.label(header, "Double-click a link on the canvas to see its rows."));
    Look.styled(Layouts.label(header, "At most"), "muted");
    limit = new Combo(header, SWT.READ_ONLY);
    limit.setItems(LIMITS.toArray(String[]::new));
    limit.select(0);
    limit.addListener(SWT.Selection, event -> repeat.run());
    ToolBar actions = new ToolBar(header, SWT.FLAT);
    again = Ui.button(actions, "refresh", "Fetch the rows again", () -> repeat.run());
    stop = Ui.button(actions, "kill", "Stop fetching", () -> finish("Stopped.", List.of(), ""));
    again.setEnabled(false);
    stop.setEnabled(false);
    Look.rule(parent);
    rows = new RowsTable(parent);
    Layouts.filling(rows.control());
    message =
        Layouts.filling(
            Look.styled(
                new Text(parent, SWT.READ_ONLY | SWT.MULTI | SWT.WRAP | SWT.V_SCROLL), "error"));
    Layouts.show(message, false);
    parent.addDisposeListener(event -> cancel());
  }

  @Override
  public void setFocus() {
    rows.control().setFocus();
  }

  private void fetch(OpenJob job, Link link) {
    finish("Fetching the rows of " + link + "…", List.of(), "");
    stop.setEnabled(true);
    PreviewRun run = new PreviewRun(job, link, limit.getText());
    FutureTask<List<Map<?, ?>>> task = new FutureTask<>(run::rows);
    fetching = task;
    Ui.background(task);
    Ui.background(
        task::get,
        found -> finishIf(task, Figures.rows(found.size()) + " from " + link, found, ""),
        failure ->
            finishIf(
                task,
                "Cannot preview " + link,
                List.of(),
                Ui.describe(requireNonNullElse(failure.getCause(), failure))));
  }

  private void finishIf(FutureTask<?> task, String heading, List<Map<?, ?>> found, String error) {
    if (task.equals(fetching)) {
      finish(heading, found, error);
    }
  }

  private void finish(String heading, List<Map<?, ?>> found, String error) {
    cancel();
    title.setText(heading);
    rows.show(found);
    message.setText(error);
    Layouts.show(message, !error.isEmpty());
    Layouts.show(rows.control(), error.isEmpty());
    again.setEnabled(true);
    stop.setEnabled(false);
  }

  private void cancel() {
    if (fetching != null) {
      fetching.cancel(true);
      fetching = null;
    }
  }
}
