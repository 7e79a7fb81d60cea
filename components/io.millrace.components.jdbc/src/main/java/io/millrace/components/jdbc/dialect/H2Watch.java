package io.millrace.components.jdbc.dialect;

import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * After a failed write H2 may count one user of its current version too few, and a statement that
 * starts then spins until the count is positive. {@link H2Pulse} keeps most statements from
 * starting. This frees one that has started all the same, by raising the count.
 */
final class H2Watch implements Runnable {
  private static final Set<Object> WATCHED = ConcurrentHashMap.newKeySet();
  private static final int MORE_USERS_THAN_SESSIONS = 1000;

  private final Object store;

  private H2Watch(Object store) {
    this.store = store;
  }

  /** Watches an MVStore until it closes. */
  static void start(Object store) {
    if (WATCHED.add(store)) {
      Thread thread = new Thread(new H2Watch(store), "millrace-h2-watch");
      thread.setDaemon(true);
      thread.start();
    }
  }

  @Override
  public void run() {
    try {
      Method isClosed = store.getClass().getMethod("isClosed");
      Method panic = store.getClass().getMethod("getPanicException");
      // Until it has closed, each further attempt to write makes a new version.
      for (boolean closed = false; !closed; ) {
        Thread.sleep(500);
        closed = (Boolean) isClosed.invoke(store);
        if (panic.invoke(store) != null) {
          raiseTheCount();
        }
      }
    } catch (ReflectiveOperationException | InaccessibleObjectException | InterruptedException e) {
      return; // An H2 that is built otherwise.
    } finally {
      WATCHED.remove(store);
    }
  }

  private void raiseTheCount() throws ReflectiveOperationException {
    Field current = store.getClass().getDeclaredField("currentTxCounter");
    current.setAccessible(true);
    Object counter = current.get(store);
    Method increment = counter.getClass().getDeclaredMethod("incrementAndGet");
    increment.setAccessible(true);
    for (int user = 0; user < MORE_USERS_THAN_SESSIONS; user++) {
      increment.invoke(counter);
    }
  }
}
