package io.millrace.studio.run;

import static java.util.Objects.requireNonNullElse;

import io.millrace.model.check.CheckedJob;
import io.millrace.runtime.report.Figures;
import io.millrace.studio.OpenJob;
import io.millrace.studio.Studio;
import io.millrace.studio.editor.JobCommands;
import io.millrace.studio.ui.Icons;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.PageButton;
import io.millrace.studio.ui.Pages;
import io.millrace.studio.ui.Ui;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;
import org.eclipse.ui.part.ViewPart;
import org.jspecify.annotations.Nullable;

/** Runs the job in front, and shows what it prints and the rows that it rejects. */
public final class RunView extends ViewPart {
  public static final String ID = "io.millrace.studio.runView";

  private static final String DEFAULT_CONTEXT = "(default)";
  private static final int MOST_REJECTS = 1000;

  private ToolItem start;
  private ToolItem kill;
  private Combo context;
  private Combo engine;
  private CLabel status;
  private StyledText console;
  private RowsTable rejects;
  private PageButton rejectsButton;
  private Pages pages;
  private @Nullable JobRun shown;
  private long seen;
  private boolean endShown;

  @Override
  public void createPartControl(Composite parent) {
    Composite header = Layouts.strip(Layouts.column(parent), 7);
    ToolBar actions = new ToolBar(header, SWT.FLAT | SWT.RIGHT);
    start = Ui.button(actions, "run", "Save and run (F6)", () -> Ui.execute(JobCommands.RUN));
    start.setText("Run");
    kill =
        Ui.button(actions, "kill", "Stop the job (Shift+F6)", () -> Ui.execute(JobCommands.KILL));
    kill.setText("Kill");
    Look.styled(Layouts.label(header, "Context"), "muted");
    context = new Combo(header, SWT.READ_ONLY);
    GridDataFactory.swtDefaults().hint(150, SWT.DEFAULT).applyTo(context);
    context.addListener(SWT.Selection, event -> chooseContext());
    Look.styled(Layouts.label(header, "Engine"), "muted");
    engine = new Combo(header, SWT.READ_ONLY);
    engine.setItems("local", "spark");
    engine.addListener(SWT.Selection, event -> chooseEngine());
    status = Layouts.wide(new CLabel(header, SWT.NONE));
    Composite tabs = new Composite(header, SWT.NONE);
    Look.rule(parent);

    pages = new Pages(tabs, parent);
    console = new StyledText(pages.stack(), SWT.READ_ONLY | SWT.H_SCROLL | SWT.V_SCROLL);
    console.setFont(Look.monospace());
    console.setMargins(12, 6, 6, 6);
    console.setAlwaysShowScrollBars(false);
    rejects = new RowsTable(pages.stack());
    pages.add("Console", console);
    rejectsButton = pages.add("Rejects", rejects.control());
    rejectsButton.setToolTipText(
        "The first "
            + Figures.count(MOST_REJECTS)
            + " rejected rows of each component, unless a link took them");

    Studio.jobListeners().add(parent, this::followJob);
    Runs.listeners().add(parent, this::followRun);
    followJob();
  }

  @Override
  public void setFocus() {
    pages.shown().setFocus();
  }

  private void chooseContext() {
    OpenJob job = Studio.activeJob();
    if (job != null) {
      Runs.setContext(job.file(), context.getSelectionIndex() > 0 ? context.getText() : null);
    }
  }

  private void chooseEngine() {
    OpenJob job = Studio.activeJob();
    if (job != null) {
      Runs.setEngine(job.file(), engine.getText());
    }
  }

  private void followJob() {
    OpenJob job = Studio.activeJob();
    CheckedJob checked = job == null ? null : job.checked();
    Set<String> names = new LinkedHashSet<>(List.of(DEFAULT_CONTEXT));
    if (checked != null) {
      names.addAll(checked.job().contexts().sets().keySet());
    }
    // A choice that has gone stays on show, so that the run fails and does not use another.
    String chosen =
        requireNonNullElse(job == null ? null : Runs.context(job.file()), DEFAULT_CONTEXT);
    names.add(chosen);
    if (!List.of(context.getItems()).equals(List.copyOf(names))) {
      context.setItems(names.toArray(String[]::new));
    }
    context.select(context.indexOf(chosen));
    engine.select(job == null ? 0 : engine.indexOf(Runs.engine(job.file())));
    followRun();
  }

  private void followRun() {
    OpenJob job = Studio.activeJob();
    JobRun run = job == null ? null : Runs.latest(job.file());
    if (!Objects.equals(run, shown)) {
      reset(run);
    }
    JobRun.Outcome outcome = run == null ? null : run.outcome();
    boolean running = run != null && outcome == null;
    start.setEnabled(job != null && !running);
    kill.setEnabled(running);
    status.setImage(outcome == null ? null : Icons.image(outcome.icon()));
    status.setText(run != null ? run.status() : job != null ? "" : "Open a job to run it.");
    if (run != null) {
      print(run.console().after(seen, console.getCharCount()));
      if (outcome != null && !endShown) {
        endShown = true;
        Ui.background(
            "Cannot read the rejected rows",
            () -> readRejects(run.report()),
            rows -> showRejects(run, rows));
      }
    }
  }

  private void reset(@Nullable JobRun run) {
    shown = run;
    seen = 0;
    endShown = false;
    console.setText("");
    showRejects(run, List.of());
    pages.show(console);
  }

  private void print(ConsoleText.Tail tail) {
    if (tail.end() == seen) {
      return;
    }
    seen = tail.end();
    boolean following =
        console.getLineIndex(console.getClientArea().height) >= console.getLineCount() - 2;
    if (tail.continues()) {
      console.append(tail.text());
    } else {
      console.setText(tail.text());
    }
    // Scrolling to the end of a text that fits would hide the top margin, and some of its first
    // line.
    if (following
        && console.getLineCount() * console.getLineHeight() > console.getClientArea().height) {
      console.setTopIndex(console.getLineCount() - 1);
    }
  }

  private static List<Map<?, ?>> readRejects(RunReport report) throws IOException {
    List<Map<?, ?>> rows = new ArrayList<>();
    for (RunReport.Counters component : report.components()) {
      String file = component.text("rejectsFile");
      // A killed run may have left half a line.
      if (file.isEmpty() || report.text("status").equals("running")) {
        continue;
      }
      try (Stream<String> lines = Files.lines(Path.of(file))) {
        for (Map<?, ?> row : RowsTable.parse(lines.limit(MOST_REJECTS))) {
          Map<Object, @Nullable Object> ordered = new LinkedHashMap<>();
          ordered.put("rejected by", component.id());
          ordered.put("errorMessage", null);
          ordered.putAll(row);
          rows.add(ordered);
        }
      }
    }
    return rows;
  }

  private void showRejects(@Nullable JobRun run, List<Map<?, ?>> rows) {
    if (Objects.equals(run, shown) && !console.isDisposed()) {
      rejects.show(rows);
      rejectsButton.setText(
          run == null || rows.isEmpty()
              ? "Rejects"
              : "Rejects (" + Figures.count(run.report().rejected()) + ")");
      rejectsButton.getParent().requestLayout();
    }
  }
}
