package io.millrace.studio.forms.connection;

import static java.util.Objects.requireNonNullElse;

import io.millrace.studio.ui.Ui;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.eclipse.swt.widgets.Widget;
import org.jspecify.annotations.Nullable;

/** One question at a time to a database. A newer one, or the end of its widget, kills the older. */
final class Inquiry {
  private final Widget owner;
  private @Nullable FutureTask<?> running;

  Inquiry(Widget owner) {
    this.owner = owner;
    owner.addDisposeListener(event -> cancel());
  }

  <T> void ask(Callable<T> question, Consumer<T> answered, Consumer<String> failed) {
    cancel();
    FutureTask<T> task = new FutureTask<>(question);
    running = task;
    Ui.background(
        () -> {
          task.run();
          return task.get();
        },
        answer -> ifLatest(task, () -> answered.accept(answer)),
        failure ->
            ifLatest(
                task,
                () -> failed.accept(Ui.describe(requireNonNullElse(failure.getCause(), failure)))));
  }

  void cancel() {
    if (running != null) {
      running.cancel(true);
      running = null;
    }
  }

  private void ifLatest(FutureTask<?> task, Runnable work) {
    if (task.equals(running) && !owner.isDisposed()) {
      work.run();
    }
  }
}
