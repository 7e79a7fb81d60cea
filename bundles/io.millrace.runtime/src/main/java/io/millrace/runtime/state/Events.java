package io.millrace.runtime.state;

import io.millrace.api.control.Catcher;
import io.millrace.api.control.Event;
import io.millrace.api.data.Batch;
import io.millrace.runtime.job.Step;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells a job's catchers what happens, and gathers the rows that they make of it. */
public final class Events {
  private record Listener<S extends Record>(String id, Catcher<S> catcher, S settings) {
    @Nullable Batch rowOf(Event event) {
      return catcher.rowOf(settings, event);
    }
  }

  private final Run run;
  private final List<Listener<?>> listeners = new ArrayList<>();
  private volatile boolean wanted;

  Events(Run run) {
    this.run = run;
  }

  /** Has a step told of all that follows, if it is a catcher. */
  public synchronized <S extends Record> void listen(Step<S> step) {
    if (step.component() instanceof Catcher<S> catcher) {
      listeners.add(new Listener<>(step.id(), catcher, step.settings(run.scope())));
      wanted = true;
    }
  }

  /** Whether a catcher listens. */
  public boolean areWanted() {
    return wanted;
  }

  /** Ends the listening, so that no catcher hears of its own subjob. */
  public synchronized void end() {
    listeners.clear();
    wanted = false;
  }

  public synchronized void tell(Event.Detail detail) {
    Event event =
        new Event(
            Instant.now(), run.id(), run.job().name(), run.scope().parameters().setName(), detail);
    for (Listener<?> listener : listeners) {
      Batch row = listener.rowOf(event);
      if (row != null) {
        run.gathered().add(listener.id(), row);
      }
    }
  }

  /** Tells of a component's warning or failure. */
  public void message(String component, Tally tally, boolean failure, String text) {
    if (wanted) {
      Integer code = tally.values().get(Event.Message.CODE) instanceof Integer own ? own : null;
      tell(new Event.Message(component, tally.type(), failure, run.secrets().mask(text), code));
    }
  }
}
