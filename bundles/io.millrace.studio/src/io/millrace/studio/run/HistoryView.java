package io.millrace.studio.run;

import io.millrace.model.project.Project;
import io.millrace.runtime.report.Figures;
import io.millrace.runtime.report.History;
import io.millrace.studio.Studio;
import io.millrace.studio.ui.Columns;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.Ui;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.part.ViewPart;
import org.jspecify.annotations.Nullable;

/** The project's runs, from the studio and the command line alike, with each one's counters. */
public final class HistoryView extends ViewPart {
  public static final String ID = "io.millrace.studio.history";

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss").withZone(ZoneId.systemDefault());

  private Columns<RunReport> runs;
  private Columns<RunReport.Counters> counters;
  private List<Path> running = List.of();

  @Override
  public void createPartControl(Composite parent) {
    SashForm halves = Look.styled(new SashForm(parent, SWT.HORIZONTAL), "rule");
    halves.setSashWidth(2);
    runs = new Columns<>(halves, RunReport.class);
    runs.add("Job", 24, run -> run.text("job"));
    runs.add("Status", 21, run -> run.text("status"), HistoryView::icon);
    runs.add("Started", 28, run -> TIME.format(Instant.parse(run.text("started"))));
    runs.add("Took", 13, run -> Figures.time(run.millis()));
    runs.add("Context", 14, run -> run.text("context"));
    counters = new Columns<>(halves, RunReport.Counters.class);
    counters.add("Component", 28, RunReport.Counters::id);
    counters.add("Rows", 22, component -> count(component, "NB_LINE"));
    counters.add("Rejected", 20, component -> count(component, "NB_LINE_REJECTED"));
    counters.add("Error", 30, component -> component.text("ERROR_MESSAGE"));
    halves.setWeights(58, 42);

    runs.viewer()
        .addSelectionChangedListener(
            event ->
                counters
                    .viewer()
                    .setInput(runs.selected().map(RunReport::components).orElse(List.of())));
    Studio.projectListeners().add(parent, this::load);
    Runs.listeners()
        .add(
            parent,
            () -> {
              if (!running.equals(Runs.running())) {
                running = Runs.running();
                load();
              }
            });
    load();
  }

  /** Runs from the command line appear whenever the view gets the focus. */
  @Override
  public void setFocus() {
    runs.control().setFocus();
    load();
  }

  private static String count(RunReport.Counters component, String name) {
    return component.ran() ? Figures.count(component.number(name)) : "";
  }

  private static String icon(RunReport run) {
    return Stream.of(JobRun.Outcome.values())
        .filter(outcome -> outcome.name().equalsIgnoreCase(run.text("status")))
        .map(JobRun.Outcome::icon)
        .findFirst()
        .orElse("run");
  }

  private void load() {
    Project project = Studio.project();
    if (project != null) {
      Ui.background(
          () -> History.read(project.root().resolve(".millrace")),
          this::show,
          failure -> setContentDescription(Ui.describe(failure)));
    }
  }

  private void show(List<Map<String, @Nullable Object>> oldestFirst) {
    if (runs.control().isDisposed() || oldestFirst.equals(runs.viewer().getData("read"))) {
      return;
    }
    List<RunReport> reports = new ArrayList<>(oldestFirst.stream().map(RunReport::of).toList());
    Collections.reverse(reports);
    setContentDescription("");
    runs.viewer().setData("read", oldestFirst);
    runs.viewer().setInput(reports);
    runs.viewer().setSelection(new StructuredSelection(reports.stream().limit(1).toList()));
  }
}
