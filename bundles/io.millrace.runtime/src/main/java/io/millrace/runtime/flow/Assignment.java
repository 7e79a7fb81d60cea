package io.millrace.runtime.flow;

import io.millrace.api.Link;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Secret;
import io.millrace.runtime.engine.JobCode;
import io.millrace.runtime.engine.RecordedScope;
import io.millrace.runtime.engine.Workers;
import io.millrace.runtime.job.Job;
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
    /** From a part of a source. */
    READ,
    /** As frames, in order. */
    SENT,
    /** As a keyed transform's results, which carry the places of their rows. */
    RETURNED
  }

  /**
   * The outputs of one component that a task's rows come from.
   *
   * @param sides the lookups whose rows come beside them, each task's its own
   */
  record Entry(
      Way way, String component, List<String> outputs, List<Schema> schemas, List<String> sides)
      implements Serializable {
    static Entry of(Way way, String link, Schema schema, List<String> sides) {
      Link from = Link.parse(link);
      return new Entry(way, from.component(), List.of(from.output()), List.of(schema), sides);
    }
  }

  /**
   * Where frames of a kind leave the task. Its number is their channel.
   *
   * @param link the link whose rows they hold; null for what a sink hands over
   */
  record Exit(@Nullable String link, byte kind, boolean sampled) implements Serializable {}

  /** A lookup, and what is broadcast of it. */
  record Lookup(String link, Schema schema, List<Workers.Shared> pieces) implements Serializable {}

  /**
   * A component of the job.
   *
   * @param answers what building its settings asked of the run
   */
  record Member(
      String id,
      Role role,
      List<@Nullable Object> answers,
      List<String> secrets,
      Schema input,
      List<Lookup> lookups)
      implements Serializable {
    static Member of(Node node, Role role) {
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
        for (LookupRows rows : remote.lookups()) {
          lookups.add(
              new Lookup(
                  rows.link(),
                  rows.schema(),
                  role.reads(rows.link()) && !rows.isShuffled() ? rows.pieces() : List.of()));
        }
      }
      return new Member(node.id(), role, answers, secrets, node.planned.input(), lookups);
    }

    /** Builds the job's own step again, from the settings that it had on the driver. */
    BuiltStep<?> build(Job job) {
      for (Subjob subjob : job.subjobs()) {
        if (subjob.has(id)) {
          return role.adapt(BuiltStep.of(subjob.step(id), RecordedScope.replaying(answers)), input);
        }
      }
      throw new IllegalStateException("the job has no component " + id);
    }

    Schema lookup(String link) {
      return lookups.stream()
          .filter(lookup -> lookup.link().equals(link))
          .findFirst()
          .orElseThrow()
          .schema();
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
