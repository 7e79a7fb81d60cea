package io.millrace.studio.forms.view;

import io.millrace.studio.OpenJob;
import io.millrace.studio.Studio;
import io.millrace.studio.forms.assist.Callables;
import io.millrace.studio.forms.data.JobDraft;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Look;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.ui.part.ViewPart;
import org.jspecify.annotations.Nullable;

/** The settings of the selected component, or of the job while none is selected. */
public final class ComponentView extends ViewPart {
  private Composite root;
  private Label empty;
  private @Nullable SettingsPanel panel;

  /** The page to go on with in the next component, as when comparing two. */
  private String page = "";

  @Override
  public void createPartControl(Composite parent) {
    root = Layouts.column(parent);
    empty = Look.styled(new Label(root, SWT.CENTER), "muted");
    empty.setText("Open a job, and select a component to see its settings.");
    empty.setLayoutData(new GridData(SWT.FILL, SWT.CENTER, true, true));
    Studio.jobListeners().add(root, this::follow);
    Studio.projectListeners().add(root, Callables::load);
    Callables.load();
    follow();
  }

  @Override
  public void setFocus() {
    if (panel == null || !panel.setFocus()) {
      root.setFocus();
    }
  }

  private void follow() {
    OpenJob job = Studio.activeJob();
    if (panel != null && (job == null || !panel.shows(job))) {
      SettingsPanel old = panel;
      panel = null;
      page = old.page();
      old.close();
    }
    if (panel == null && job != null && job.checked() != null) {
      panel = new SettingsPanel(root, new JobDraft(job, job.selected()), page);
    }
    Layouts.show(empty, panel == null);
  }
}
