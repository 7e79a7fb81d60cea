package io.millrace.studio.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.eclipse.swt.SWT;
import org.eclipse.swt.SwtCallable;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.PlatformUI;

/** A user's hands: real X events from xdotool, sent from beside the UI thread. */
final class Robot {
  private static final int DRAG_STEPS = 8;
  private static final long PATIENCE_SECONDS = Long.getLong("millrace.patience", 40);

  private Robot() {}

  static <T> T ui(SwtCallable<T, RuntimeException> work) {
    return PlatformUI.getWorkbench().getDisplay().syncCall(work);
  }

  static void onUi(Runnable work) {
    PlatformUI.getWorkbench().getDisplay().syncExec(work);
  }

  /** Asks on the UI thread until the answer is neither null nor false, and returns it. */
  static <T> T await(String what, SwtCallable<T, RuntimeException> question) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (System.nanoTime() < deadline) {
      T answer = ui(question);
      if (answer != null && !Boolean.FALSE.equals(answer)) {
        return answer;
      }
      pause(15);
    }
    throw new AssertionError("Waited in vain for " + what);
  }

  static void hover(Point at) {
    xdotool("mousemove " + at.x + " " + at.y + " sleep 0.03");
  }

  static void click(Point at) {
    hover(at);
    xdotool("click 1");
  }

  static void doubleClick(Point at) {
    hover(at);
    xdotool("click --repeat 2 --delay 40 1");
  }

  static void rightClick(Point at) {
    hover(at);
    xdotool("click 3");
  }

  /** Presses, moves in small steps that the window has time to follow, and releases. */
  static void drag(Point from, Point to) {
    hover(from);
    // In one call: after a press, SWT blocks until the mouse moves, and gives up after half a
    // second.
    xdotool("mousedown 1" + " sleep 0.03 mousemove_relative 6 0".repeat(3));
    for (int step = 1; step <= DRAG_STEPS; step++) {
      hover(
          new Point(
              from.x + (to.x - from.x) * step / DRAG_STEPS,
              from.y + (to.y - from.y) * step / DRAG_STEPS));
    }
    // A drop counts only once the target has answered a move.
    hover(new Point(to.x + 1, to.y));
    hover(to);
    xdotool("sleep 0.05 mouseup 1");
  }

  /** Presses keys in xdotool's spelling, such as {@code ctrl+s} or {@code Return}. */
  static void press(String... keys) {
    for (String key : keys) {
      xdotool("key " + key);
    }
  }

  /** Types text, in which a line break is the Return key. */
  static void type(String text) {
    run(List.of("xdotool", "type", "--delay", "8", "--", text.replace('\n', '\r')));
  }

  static void xdotool(String words) {
    run(List.of(("xdotool " + words).split(" ")));
  }

  /** Saves the screen as {@code target/screenshots/NAME.png} of the test module. */
  static Path screenshot(String name) {
    Path file =
        Bench.source()
            .resolve("tests/io.millrace.studio.tests/target/screenshots/" + name + ".png");
    file.toFile().getParentFile().mkdirs();
    ImageLoader png = new ImageLoader();
    png.data = new ImageData[] {ui(() -> capture(Display.getCurrent().getBounds()))};
    png.save(file.toString(), SWT.IMAGE_PNG);
    return file;
  }

  /** The pixels of a part of the screen, whichever program drew them. For the UI thread. */
  static ImageData capture(Rectangle area) {
    Image picture = new Image(Display.getCurrent(), area.width, area.height);
    GC screen = new GC(Display.getCurrent());
    screen.copyArea(picture, area.x, area.y);
    screen.dispose();
    ImageData pixels = picture.getImageData();
    picture.dispose();
    return pixels;
  }

  static void pause(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError(e);
    }
  }

  private static void run(List<String> command) {
    try {
      assertThat(new ProcessBuilder(command).inheritIO().start().waitFor())
          .as("%s", command)
          .isZero();
    } catch (IOException | InterruptedException e) {
      throw new AssertionError("Cannot run xdotool", e);
    }
    // The first turn may come before the events have been read.
    onUi(() -> {});
    onUi(() -> {});
  }
}
