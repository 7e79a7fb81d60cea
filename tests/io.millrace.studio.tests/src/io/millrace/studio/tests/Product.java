package io.millrace.studio.tests;

import static io.millrace.studio.tests.Robot.await;
import static io.millrace.studio.tests.Robot.press;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.studio.Installation;
import io.millrace.studio.diagram.Node;
import io.millrace.studio.ui.Shade;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.graphics.Rectangle;

/** The studio that releng/product has built, started as a user starts it, over the tests' own. */
final class Product implements AutoCloseable {
  /** A column of the screen that crosses the first subjob of a job which was laid out for it. */
  private static final Rectangle ACROSS_CANVAS = new Rectangle(400, 120, 1, 400);

  private final Process process;

  /** Returns once the window shows a job. {@code state} is where it keeps its settings and log. */
  Product(Path opened, Path state) throws IOException {
    Path launcher =
        Bench.source()
            .resolve(
                "releng/product/target/products/millrace-studio/linux/gtk/x86_64/millrace-studio/millrace-studio");
    ProcessBuilder builder = new ProcessBuilder(launcher.toString(), opened.toString());
    builder.environment().put("MILLRACE_HOME", Installation.home().toString());
    builder.environment().put("MILLRACE_STUDIO_STATE", state.toString());
    process = builder.inheritIO().start();
    try {
      await("the product to draw the job", () -> !process.isAlive() || showsSubjob());
      assertThat(process.isAlive())
          .as("the product is running; its log says: %s", log(state))
          .isTrue();
    } catch (AssertionError e) {
      close();
      throw e;
    }
  }

  static String log(Path state) throws IOException {
    Path log = state.resolve(".metadata/.log");
    return Files.exists(log) ? Files.readString(log) : "";
  }

  /** Leaves by the keyboard, and returns the exit code. */
  int exit() {
    press("ctrl+q");
    await("the product to end", () -> !process.isAlive());
    return process.exitValue();
  }

  /** Kills it, as a crash would. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    await("its window to go", () -> !showsSubjob());
  }

  private static boolean showsSubjob() {
    ImageData column = Robot.capture(ACROSS_CANVAS);
    RGB frame = Shade.FRAME.color().getRGB();
    return IntStream.range(0, column.height)
            .filter(y -> column.palette.getRGB(column.getPixel(0, y)).equals(frame))
            .count()
        > Node.SIZE;
  }
}
