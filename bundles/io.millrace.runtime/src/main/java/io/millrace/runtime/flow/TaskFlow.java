package io.millrace.runtime.flow;

import io.millrace.api.Link;
import io.millrace.api.Sink;
import io.millrace.api.Source;
import io.millrace.api.Splits;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.ErrorSettings;
import io.millrace.api.spread.Shareable;
import io.millrace.runtime.Host;
import io.millrace.runtime.RunOptions;
import io.millrace.runtime.engine.Workers;
import io.millrace.runtime.job.Job;
import io.millrace.runtime.job.Step;
import io.millrace.runtime.spill.Frames;
import io.millrace.runtime.state.Failures;
import io.millrace.runtime.state.Run;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at a task: an ordinary {@link Flow} of the job's own steps, between a {@link Feed}
 * and some {@link Tap}s. Its rows, rejects, counts and failure are all frames of its result, so the
 * driver takes them from one attempt or not at all.
 */
final class TaskFlow {
  private final Assignment assignment;
  private final Workers.Site site;
  private final Iterator<?> input;
  private final Map<String, Iterator<?>> sides = new HashMap<>();
  private final Consumer<byte[]> output;
  private final CRC32 digest = new CRC32();
  private final List<Sample> samples = new ArrayList<>();
  private byte @Nullable [] ahead;

  /** A failure of the cluster, which must reach the engine so that it tries again. */
  private @Nullable Throwable transportFailure;

  TaskFlow(Assignment assignment, Workers.Site site, Iterator<?> input, Consumer<byte[]> output) {
    this.assignment = assignment;
    this.site = site;
    List<String> links = assignment.entry().sides();
    this.input = links.isEmpty() ? input : (Iterator<?>) input.next();
    links.forEach(link -> sides.put(link, (Iterator<?>) input.next()));
    this.output = output;
  }

  void run() throws IOException {
    Job job = assignment.code().load();
    Path directory = Path.of(assignment.workingDirectory());
    RunOptions options =
        RunOptions.parse(
            List.of(
                "--threads=1",
                "--memory=" + (site.memory() >> 10) + "k",
                "--temp=" + site.spillDirectory()));
    Run run =
        new Run(
            job,
            options,
            new Host(
                directory,
                System.getenv(),
                OutputStream.nullOutputStream(),
                System.err,
                false,
                false),
            directory);
    assignment.members().forEach(member -> member.secrets().forEach(run.secrets()::add));
    Flow flow = new Flow(run, steps(job), false, List.of());
    ComponentFailure failure = null;
    try {
      flow.execute();
    } catch (ComponentFailure e) {
      failure = e;
    } finally {
      run.shared().closeAll();
    }
    if (transportFailure != null) {
      throw new IOException(transportFailure.getMessage(), transportFailure);
    }
    List<Outcome.Counts> counts = new ArrayList<>();
    for (Assignment.Member member : assignment.members()) {
      counts.add(Outcome.Counts.of(member.id(), member.role(), flow));
    }
    String failed =
        failure == null
            ? null
            : failure.component().startsWith("#")
                ? assignment.entry().component()
                : failure.component();
    String reason = failure == null ? "" : run.secrets().mask(Failures.describe(failure.reason()));
    String trace = failure == null ? "" : run.secrets().mask(Failures.stackTrace(failure.reason()));
    output.accept(
        new Outcome(
                counts,
                samples.stream().map(Sample::sent).toList(),
                digest.getValue(),
                run.notes(),
                failed,
                reason,
                trace)
            .toFrame());
  }

  private List<Step<?>> steps(Job job) {
    List<Step<?>> steps = new ArrayList<>(lookupFeeds());
    Assignment.Entry entry = assignment.entry();
    Map<String, Schema> outputs = new HashMap<>();
    for (int index = 0; index < entry.outputs().size(); index++) {
      outputs.put(entry.outputs().get(index), entry.schemas().get(index));
    }
    if (entry.way() != Assignment.Way.READ) {
      Splits rows =
          entry.way() == Assignment.Way.SENT
              ? sent(input, entry.outputs().get(0), entry.schemas().get(0))
              : this::nextReturned;
      steps.add(Feed.step(entry.component(), outputs, ErrorSettings.DEFAULTS, context -> rows));
    }
    for (Assignment.Member member : assignment.members()) {
      BuiltStep<?> step = member.build(job);
      if (step.component() instanceof Source) {
        Feed.Opener part =
            context -> step.openPart(entry.schemas().get(0), transport(input::next), context);
        steps.add(Feed.step(step.id(), outputs, step.errorSettings(), part));
      } else if (member.role() instanceof Role.Writing role) {
        Tap.Opener part = context -> step.openPart(role.plan(), context, handover(role));
        steps.add(Tap.step(step.id(), step.inputs().get(0), step.errorSettings(), part));
      } else {
        steps.add(step);
      }
    }
    for (Assignment.Exit exit : assignment.exits()) {
      int channel = samples.size();
      samples.add(new Sample(exit.sampled()));
      if (exit.link() != null) {
        Sink.BatchWriter writer = (rows, rejects) -> send(exit.kind(), channel, rows);
        steps.add(Tap.step("#" + channel, exit.link(), ErrorSettings.DEFAULTS, context -> writer));
      }
    }
    return steps;
  }

  private Shareable.Handover handover(Role.Writing role) {
    long attempt =
        (long) site.partition() << Workers.ORDER_BITS
            | (site.attempt() & ((1L << Workers.ORDER_BITS) - 1));
    return new Shareable.Handover() {
      @Override
      public long attempt() {
        return attempt;
      }

      @Override
      public void send(ByteBuffer piece) {
        emit(Frames.of(0, Frames.ROWS, role.pieces(), piece));
      }

      @Override
      public void keep(Batch rows) {
        if (rows.size() > 0) {
          TaskFlow.this.send(Frames.SHUFFLED, role.kept(), rows);
        }
      }
    };
  }

  private void send(byte kind, int channel, Batch rows) {
    byte[] frame = Frames.of(0, kind, channel, rows);
    if (kind == Frames.SHUFFLED) {
      digest.update(frame);
      samples.get(channel).add(rows, frame.length);
    }
    emit(frame);
  }

  private void emit(byte[] frame) {
    transport(
        () -> {
          output.accept(frame);
          return frame;
        });
  }

  private List<Step<?>> lookupFeeds() {
    Map<String, Map<String, Assignment.Lookup>> byProducer = new LinkedHashMap<>();
    for (Assignment.Member member : assignment.members()) {
      for (Assignment.Lookup lookup : member.lookups()) {
        Link link = Link.parse(lookup.link());
        byProducer
            .computeIfAbsent(link.component(), unused -> new HashMap<>())
            .put(link.output(), lookup);
      }
    }
    List<Step<?>> feeds = new ArrayList<>();
    byProducer.forEach(
        (producer, lookups) -> {
          Map<String, Schema> outputs = new HashMap<>();
          Deque<Splits> all = new ArrayDeque<>();
          lookups.forEach(
              (name, lookup) -> {
                outputs.put(name, lookup.schema());
                all.add(sent(framesOf(lookup), name, lookup.schema()));
              });
          feeds.add(Feed.step(producer, outputs, ErrorSettings.DEFAULTS, context -> inTurn(all)));
        });
    return feeds;
  }

  private Iterator<?> framesOf(Assignment.Lookup lookup) {
    Iterator<?> side = sides.get(lookup.link());
    return side != null
        ? side
        : lookup.pieces().stream().flatMap(piece -> Stream.of(piece.frames())).iterator();
  }

  private static Splits inTurn(Deque<Splits> all) {
    return () -> {
      for (; !all.isEmpty(); all.remove()) {
        Splits.Split split = all.element().next();
        if (split != null) {
          return split;
        }
      }
      return null;
    };
  }

  private Splits sent(Iterator<?> frames, String name, Schema schema) {
    return () -> {
      byte[] frame = next(frames);
      return frame == null ? null : target -> target.emit(name, Frames.rows(frame, schema));
    };
  }

  /** The frames with one key hold the results for one stretch of the original rows. */
  private Splits.@Nullable Split nextReturned() {
    List<byte[]> stretch = new ArrayList<>();
    for (byte[] frame = nextFrame(); frame != null; frame = nextFrame()) {
      if (!stretch.isEmpty() && Frames.key(frame) != Frames.key(stretch.get(0))) {
        ahead = frame;
        break;
      }
      stretch.add(frame);
    }
    Assignment.Entry entry = assignment.entry();
    return stretch.isEmpty()
        ? null
        : target -> {
          for (int channel = 0; channel < entry.outputs().size(); channel++) {
            target.emit(
                entry.outputs().get(channel),
                Places.inOrder(stretch, channel, entry.schemas().get(channel)));
          }
        };
  }

  private byte @Nullable [] nextFrame() {
    byte[] frame = ahead;
    ahead = null;
    return frame != null ? frame : next(input);
  }

  private byte @Nullable [] next(Iterator<?> frames) {
    return transport(frames::hasNext) ? (byte[]) transport(frames::next) : null;
  }

  private <T> T transport(Supplier<T> call) {
    try {
      return call.get();
    } catch (Throwable e) {
      transportFailure = e;
      throw e;
    }
  }
}
