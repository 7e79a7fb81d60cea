package io.millrace.studio.app;

import io.millrace.model.project.Project;
import io.millrace.studio.OpenJob;
import io.millrace.studio.Studio;
import io.millrace.studio.run.JobRun;
import io.millrace.studio.run.Runs;
import io.millrace.studio.ui.Listeners;
import java.util.List;
import java.util.StringJoiner;
import org.eclipse.ui.application.IWorkbenchWindowConfigurer;

/** Names the project and the job in front, and tells how its run is doing even in a task bar. */
final class WindowTitle {
  static final String PRODUCT = "Millrace Studio";

  private WindowTitle() {}

  static void keepUp(IWorkbenchWindowConfigurer window) {
    Runnable update =
        () -> {
          String title = title();
          if (!title.equals(window.getTitle())) {
            window.setTitle(title);
          }
        };
    for (Listeners listeners :
        List.of(Studio.projectListeners(), Studio.jobListeners(), Runs.listeners())) {
      listeners.add(window.getWindow().getShell(), update);
    }
  }

  private static String title() {
    StringJoiner title = new StringJoiner(" – ");
    OpenJob job = Studio.activeJob();
    if (job != null) {
      JobRun run = Runs.latest(job.file());
      String name = String.valueOf(job.file().getFileName()).replace(Project.JOB_ENDING, "");
      title.add(run == null ? name : name + ": " + run.state());
    }
    Project project = Studio.project();
    if (project != null) {
      title.add(String.valueOf(project.root().getFileName()));
    }
    return title.add(PRODUCT).toString();
  }
}
