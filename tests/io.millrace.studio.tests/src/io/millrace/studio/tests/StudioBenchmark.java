package io.millrace.studio.tests;

import static io.millrace.studio.tests.Robot.await;
import static io.millrace.studio.tests.Robot.click;
import static io.millrace.studio.tests.Robot.doubleClick;
import static io.millrace.studio.tests.Robot.hover;
import static io.millrace.studio.tests.Robot.onUi;
import static io.millrace.studio.tests.Robot.pause;
import static io.millrace.studio.tests.Robot.press;
import static io.millrace.studio.tests.Robot.ui;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.studio.forms.grid.Grid;
import io.millrace.studio.run.JobRun;
import io.millrace.studio.run.Runs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Listener;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Prints the window's figures for docs/performance.md, which says how to run it. */
class StudioBenchmark {
  private static final int RUNS = 3;
  private static final int SUBJOBS = 20;
  private static final int SUBJOB_LENGTH = 10;
  private static final String SMALL =
      """
      job: small
      components:
        words: {type: FixedFlowInput, schema: {word: string}, rows: [[millrace]]}
        show: {type: LogRow, from: words}
      layout: {words: [72, 72], show: [240, 72]}
      """;

  @RegisterExtension final Bench bench = new Bench();

  @Test
  void start() throws IOException {
    Path job = bench.write("small.job.yaml", SMALL);
    double[] seconds = new double[RUNS + 1];
    for (int run = 0; run < seconds.length; run++) {
      long began = System.nanoTime();
      try (Product product = new Product(job, bench.root().resolve(".studio"))) {
        seconds[run] = since(began);
        product.exit();
      }
    }
    report("First start, until a job is drawn", "%.1f s", seconds[0]);
    report("Later start", "%.1f s", Arrays.copyOfRange(seconds, 1, seconds.length));
  }

  @Test
  void firstOutput() throws IOException {
    bench.open("small", SMALL);
    bench.run();
    double[] seconds = new double[RUNS];
    for (int run = 0; run < RUNS; run++) {
      JobRun before = ui(() -> Runs.latest(bench.editor().job().file()));
      long began = System.nanoTime();
      press("F6");
      await("the run", () -> !before.equals(Runs.latest(bench.editor().job().file())));
      bench.awaitConsole("millrace");
      seconds[run] = since(began);
      await("its end", () -> Runs.running().isEmpty());
    }
    report("F6, until the first output", "%.2f s", seconds);
  }

  @Test
  void openAndDrag() throws IOException {
    bench.open("small", SMALL);
    report("Opening 200 components", "%.2f s", open("placed", true));
    report("Opening 200 components without a layout", "%.2f s", open("bare", false));
    report("Dragging one of 200 components", "%.0f frames/s", dragRate());
    press("ctrl+a");
    report("Dragging all 200", "%.0f frames/s", dragRate());
    press("Escape", "ctrl+9");
    report("Dragging one, zoomed out to 25%", "%.0f frames/s", dragRate());
    press("ctrl+a");
    report("Dragging all, zoomed out to 25%", "%.0f frames/s", dragRate());
  }

  @Test
  void scroll() throws IOException {
    bench.write(
        "schemas/wide.yaml",
        IntStream.range(0, 1000)
            .mapToObj(index -> "column" + index + ": decimal(10,2)\n")
            .collect(joining()));
    doubleClick(Screen.treeItem("wide"));
    Screen.dialog("Schema wide");
    Grid grid = Forms.grid("Column");
    pause(1500);
    hover(Screen.centre(grid));
    report(
        "Scrolling a schema of 1,000 columns",
        "%.0f frames/s",
        frameRate(grid, "click --repeat 200 --delay 5 4 click --repeat 200 --delay 5 5"));
    Forms.answer("Schema wide", "Cancel");
  }

  private double[] open(String name, boolean placed) throws IOException {
    double[] seconds = new double[RUNS];
    for (int run = 0; run < RUNS; run++) {
      bench.write(name + run + ".job.yaml", largeJob(placed));
      Point line = Screen.treeItem(name + run);
      // The project's own check of the new file should not be counted.
      pause(1500);
      click(line);
      long began = System.nanoTime();
      press("Return");
      bench.follow(name + run);
      onUi(bench.canvas()::update);
      seconds[run] = since(began);
      assertThat(bench.diagram().nodes()).hasSize(SUBJOBS * SUBJOB_LENGTH);
    }
    click(bench.component("step1_1"));
    return seconds;
  }

  private double dragRate() {
    // Long enough for the compiler to finish, and for the next press not to be a double click.
    pause(1500);
    hover(bench.component("step1_1"));
    Robot.xdotool("mousedown 1");
    // The mouse reports 250 times a second, and ends where it began.
    String there = " sleep 0.004 mousemove_relative 3 1".repeat(100);
    String back = " sleep 0.004 mousemove_relative -- -3 -1".repeat(100);
    double rate =
        frameRate(bench.canvas(), "keydown alt" + (there + back).repeat(3) + " keyup alt");
    Robot.xdotool("mouseup 1");
    bench.settle();
    return rate;
  }

  private static double frameRate(Control control, String events) {
    AtomicInteger frames = new AtomicInteger();
    Listener count = event -> frames.incrementAndGet();
    onUi(() -> control.addListener(SWT.Paint, count));
    long began = System.nanoTime();
    Robot.xdotool(events);
    double rate = frames.get() / since(began);
    onUi(() -> control.removeListener(SWT.Paint, count));
    return rate;
  }

  private static String largeJob(boolean placed) {
    StringBuilder job = new StringBuilder("job: large\ncomponents:\n");
    StringBuilder layout = new StringBuilder("layout:\n");
    for (int row = 0; row < SUBJOBS; row++) {
      for (int step = 0; step < SUBJOB_LENGTH; step++) {
        String keys =
            step == 0
                ? "type: FixedFlowInput, schema: {n: int, name: string}, rows: [[1, a]]"
                : "type: FilterRow, from: step%d_%d, condition: row.n > %d"
                    .formatted(row, step - 1, step);
        job.append("  step%d_%d: {%s}\n".formatted(row, step, keys));
        layout.append(
            "  step%d_%d: [%d, %d]\n".formatted(row, step, 72 + step * 168, 72 + row * 176));
      }
    }
    return placed ? job.append(layout).toString() : job.toString();
  }

  private static double since(long nanos) {
    return (System.nanoTime() - nanos) / 1e9;
  }

  private static void report(String what, String format, double... figures) {
    Arrays.sort(figures);
    System.out.printf(Locale.ROOT, "| %s | " + format + " |%n", what, figures[figures.length / 2]);
  }
}
