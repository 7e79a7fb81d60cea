package io.millrace.studio.ui;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.eclipse.swt.widgets.Widget;

/** Those who want to hear of one kind of change. UI thread only. */
public final class Listeners {
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

  /** Adds a listener, and returns what removes it. */
  public Runnable add(Runnable listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  /** Adds a listener for as long as the widget lives. */
  public void add(Widget owner, Runnable listener) {
    Runnable remove =
        add(
            () -> {
              if (!owner.isDisposed()) {
                listener.run();
              }
            });
    owner.addDisposeListener(event -> remove.run());
  }

  public void fire() {
    listeners.forEach(Runnable::run);
  }
}
