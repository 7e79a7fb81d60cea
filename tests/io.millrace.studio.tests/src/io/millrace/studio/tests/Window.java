package io.millrace.studio.tests;

import static io.millrace.studio.tests.Robot.pause;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.millrace.studio.app.StudioApplication;
import io.millrace.studio.ui.Ui;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.eclipse.ui.PlatformUI;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The studio that all tests share. It runs on a thread of its own, from the first to the last. */
final class Window implements AutoCloseable {
  private final FutureTask<Object> running = new FutureTask<>(() -> StudioApplication.run(null));

  private Window() {
    new Thread(running, "main window").start();
    while (!PlatformUI.isWorkbenchRunning() || PlatformUI.getWorkbench().isStarting()) {
      if (running.isDone()) {
        throw new AssertionError("The studio did not start", catchThrowable(running::get));
      }
      pause(50);
    }
  }

  static void open(ExtensionContext test) {
    if (!PlatformUI.isWorkbenchRunning()) {
      test.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).put(Window.class, new Window());
    }
  }

  @Override
  public void close() throws ExecutionException, InterruptedException {
    Ui.later(PlatformUI.getWorkbench()::close);
    running.get();
  }
}
