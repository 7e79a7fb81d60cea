package io.millrace.runtime.flow;

import io.millrace.api.data.Schema;
import io.millrace.api.settings.Secret;
import io.millrace.api.spread.Keyed;
import io.millrace.runtime.engine.JobCode;
import io.millrace.runtime.engine.RecordedScope;
import io.millrace.runtime.engine.Workers;
import io.millrace.runtime.job.Job;
import io.millrace.runtime.job.Scope;
import io.millrace.runtime.job.Step;
import io.millrace.runtime.job.Subjob;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What each task of a {@link Segment} is to do. A {@link TaskFlow} does it. */
record Assignment(
    JobCode code, String workingDirectory, Entry entry, List<Member> members, List<Exit> exits)
    implements Workers.Task {

  /** How rows enter a task. */
  enum Way {
    READ,
    SHUFFLED,
    RETURNED
  }

  /** The outputs of one component that a task's rows come from. */
  record Entry(Way way, String component, List<String> outputs, List<Schema> schemas)
      implements Serializable {}

  /** A link whose rows leave the task, as frames of a kind. Its number is their channel. */
  record Exit(String link, byte kind, boolean sampled) implements Serializable {}

  record Lookup(String link, Schema schema, List<Workers.Shared> pieces) implements Serializable {}

  /**
   * A component of the job.
   *
   * @param answers what building its settings asked of the run
   * @param placed whether its rows carry their place in one more column
   */
  record Member(
      String id,
      List<@Nullable Object> answers,
      List<String> secrets,
      Schema input,
      List<Lookup> lookups,
      boolean placed)
      implements Serializable {

    static Member of(Node node, boolean placed) {
      List<@Nullable Object> answers = node.planned.recording().answers();
      List<String> secrets = new ArrayList<>();
      for (Object answer : answers) {
        if (answer instanceof String text
            && node.context.run().secrets().mask(text).equals(Secret.MASK)) {
          secrets.add(text);
        }
      }
      List<Lookup> lookups = new ArrayList<>();
      if (node instanceof RemoteNode remote) {
        remote
            .lookups()
            .forEach(
                (link, pieces) -> lookups.add(new Lookup(link, node.planned.lookup(link), pieces)));
      }
      return new Member(node.id(), answers, secrets, node.planned.input(), lookups, placed);
    }

    /** Builds the job's own step again, with the settings that it had on the driver. */
    BuiltStep<?> build(Job job) {
      for (Subjob subjob : job.subjobs()) {
        if (subjob.has(id)) {
          return build(subjob.step(id));
        }
      }
      throw new IllegalStateException("the job has no component " + id);
    }

    private <S extends Record> BuiltStep<S> build(Step<S> step) {
      Scope scope = RecordedScope.replaying(answers);
      S settings = step.settings(scope);
      if (placed) {
        settings = ((Keyed<S>) step.component()).carrying(settings, input, Route.placeName(input));
      }
      return new BuiltStep<>(
          id, step.component(), settings, step.errorSettings(scope), step.inputs(), step.lookups());
    }
  }

  @Override
  public void run(Workers.Site site, Iterator<?> input, Consumer<byte[]> output)
      throws IOException {
    new TaskFlow(this, site, input, output).run();
  }

  @Override
  public String toString() {
    return "the tasks of " + entry.component(); // The members hold secrets.
  }
}
