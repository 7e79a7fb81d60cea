package io.millrace.studio.tests;

import static io.millrace.studio.tests.Robot.await;
import static io.millrace.studio.tests.Robot.onUi;
import static io.millrace.studio.tests.Robot.ui;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.studio.MillraceCommand;
import io.millrace.studio.Studio;
import io.millrace.studio.app.DesignPerspective;
import io.millrace.studio.app.WelcomeEditor;
import io.millrace.studio.app.Workplace;
import io.millrace.studio.canvas.JobCanvas;
import io.millrace.studio.canvas.Port;
import io.millrace.studio.diagram.Diagram;
import io.millrace.studio.diagram.Node;
import io.millrace.studio.diagram.Spot;
import io.millrace.studio.editor.JobEditor;
import io.millrace.studio.run.JobRun;
import io.millrace.studio.run.Runs;
import io.millrace.studio.text.TextFiles;
import io.millrace.studio.ui.Ui;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.core.runtime.ILogListener;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Platform;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Gives each test a fresh project in the open studio, and fails it if the studio logs an error. */
final class Bench implements BeforeEachCallback, AfterEachCallback {
  private final List<IStatus> errors = new CopyOnWriteArrayList<>();
  private final ILogListener log =
      (status, plugin) -> {
        if (status.matches(IStatus.ERROR)) {
          errors.add(status);
        }
      };
  private Path root;
  private JobEditor editor;

  /** The root of the source tree. */
  static Path source() {
    return Path.of(System.getProperty("millrace.source"));
  }

  @Override
  public void beforeEach(ExtensionContext context) throws IOException {
    Platform.addLogListener(log);
    Window.open(context);
    root = Files.createTempDirectory("millrace-studio").toRealPath();
    write("millrace.yaml", "name: test\n");
    onUi(
        () -> {
          Workplace.open(root);
          Studio.showView(DesignPerspective.COMPONENT_VIEW);
          Ui.window().getShell().forceActive();
        });
    await("the project", () -> Studio.files().contains(root.resolve("millrace.yaml")));
    await("the welcome page", () -> Ui.page().getActiveEditor() instanceof WelcomeEditor);
    Screen.awaitMainWindow();
  }

  @Override
  public void afterEach(ExtensionContext context) throws IOException {
    if (context.getExecutionException().isPresent()) {
      Robot.screenshot("failed-" + context.getRequiredTestMethod().getName());
      Robot.xdotool("mouseup 1 key Escape key Escape");
    }
    onUi(
        () -> {
          Stream.of(Ui.window().getShell().getShells())
              .filter(Shell::isVisible)
              .forEach(Shell::dispose);
          Runs.running().forEach(Runs::kill);
          Ui.page().closeAllEditors(false);
        });
    await("the runs to end", () -> Runs.running().isEmpty());
    Platform.removeLogListener(log);
    try (Stream<Path> files = Files.walk(root)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    }
    assertThat(errors).as("errors in the workbench's log").isEmpty();
  }

  Path root() {
    return root;
  }

  Path write(String name, String text) throws IOException {
    Path file = root.resolve(name);
    TextFiles.write(file, text);
    return file;
  }

  String read(String name) throws IOException {
    return Files.readString(root.resolve(name));
  }

  /** Writes {@code NAME.job.yaml} and opens it. */
  void open(String name, String text) throws IOException {
    Path file = write(name + ".job.yaml", text);
    onUi(() -> Studio.open(file));
    follow(name);
  }

  /** Waits until the job of this name is in front, and works on that from now on. */
  void follow(String name) {
    editor =
        await(
            "the job " + name,
            () ->
                Ui.page().getActiveEditor() instanceof JobEditor front
                        && front.getPartName().equals(name)
                    ? front
                    : null);
    settle();
  }

  JobEditor editor() {
    return editor;
  }

  JobCanvas canvas() {
    return editor.canvas();
  }

  void settle() {
    await("the check", () -> editor.job().isCurrent());
  }

  String text() {
    settle();
    return ui(() -> editor.job().text());
  }

  /** Waits until the job's text holds this, and its check is done. */
  void awaitText(String part) {
    awaitText("to hold " + part, text -> text.contains(part));
  }

  void awaitText(String what, Predicate<String> test) {
    try {
      await("the text " + what, () -> editor.job().isCurrent() && test.test(editor.job().text()));
    } catch (AssertionError e) {
      throw new AssertionError(e.getMessage() + " in\n" + ui(() -> editor.job().text()), e);
    }
  }

  Diagram diagram() {
    settle();
    return ui(() -> canvas().diagram());
  }

  /** Where a point of the diagram is on the screen. */
  Point at(int x, int y) {
    return ui(() -> canvas().toDisplay(canvas().viewport().toCanvas(new Spot(x, y))));
  }

  Point at(Spot spot) {
    return at(spot.x(), spot.y());
  }

  /** The middle of a component's icon. */
  Point component(String id) {
    return at(diagram().spot(id).plus(Node.SIZE / 2, Node.SIZE / 2));
  }

  /** The middle of the straight link between two components. */
  Point between(String from, String to) {
    Point one = component(from);
    Point other = component(to);
    return new Point((one.x + other.x) / 2, (one.y + other.y) / 2);
  }

  /** Drags a component from the Palette to a point of the diagram, and returns its ID. */
  String drop(String type, int x, int y) {
    Set<String> before = diagram().nodes().keySet();
    Robot.click(Screen.field("Find a component"));
    Robot.press("ctrl+a");
    Robot.type(type);
    Robot.drag(Screen.treeItem(type), at(x, y));
    return await(
        "the new " + type,
        () ->
            editor.job().isCurrent()
                    && !before.contains(requireNonNullElse(editor.job().selected(), ""))
                ? editor.job().selected()
                : null);
  }

  void dragLink(String from, Port port, String to) {
    Robot.hover(component(from));
    Robot.drag(at(port.of(diagram().spot(from))), component(to));
    settle();
  }

  void save() {
    Robot.press("ctrl+s");
    await("the save", () -> !editor.isDirty());
  }

  /** Presses F6, and waits for the run to end. */
  JobRun.Outcome run() {
    JobRun before = ui(() -> Runs.latest(editor.job().file()));
    Robot.press("F6");
    return await(
        "the run to end",
        () -> {
          JobRun run = Runs.latest(editor.job().file());
          return run == null || run.equals(before) ? null : run.outcome();
        });
  }

  /** Runs the command line in the project's folder, and returns its standard output. */
  String millrace(String... arguments) throws IOException, InterruptedException {
    return MillraceCommand.in(root, arguments).run().orThrow();
  }

  /** Exports the job in front through the dialog, and returns the jar. */
  Path export() {
    Robot.click(Screen.tool("Export"));
    Screen.dialog("Export Job");
    Robot.click(Screen.button("Export"));
    Screen.find(Text.class, "that names the jar", text -> text.getText().contains("wrote "));
    Robot.click(Screen.button("Close"));
    Screen.awaitMainWindow();
    return root.resolve("dist").resolve(ui(editor::getPartName) + ".jar");
  }

  /** Runs a jar in a folder with only these files of the project, and returns what it printed. */
  String runJar(Path jar, String... files) throws IOException, InterruptedException {
    Path elsewhere = Files.createTempDirectory(root, ".elsewhere");
    Path alone = Files.copy(jar, elsewhere.resolve(jar.getFileName()));
    List<String> command =
        List.of(System.getProperty("java.home") + "/bin/java", "-jar", alone.toString());
    for (String file : files) {
      Files.copy(root.resolve(file), elsewhere.resolve(file));
    }
    Process process =
        new ProcessBuilder(command).directory(elsewhere.toFile()).redirectErrorStream(true).start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
    return printed;
  }

  /** Waits until the Run view shows this text, and returns all that it shows. */
  String awaitConsole(String part) {
    return ui(
        Screen.find(
                StyledText.class,
                "with " + part,
                text -> !text.getEditable() && text.getText().contains(part))
            ::getText);
  }
}
