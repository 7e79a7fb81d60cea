package io.millrace.runtime.flow;

import io.millrace.api.Link;
import io.millrace.api.Source;
import io.millrace.api.Splits;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.ErrorSettings;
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
import java.nio.file.Path;
import java.util.ArrayList;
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
  private final Consumer<byte[]> output;
  private final CRC32 digest = new CRC32();
  private final List<Sample> samples = new ArrayList<>();
  private byte @Nullable [] ahead;

  /** A failure of the cluster, which must reach the engine so that it tries again. */
  private @Nullable Throwable transportFailure;

  TaskFlow(Assignment assignment, Workers.Site site, Iterator<?> input, Consumer<byte[]> output) {
    this.assignment = assignment;
    this.site = site;
    this.input = input;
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
      counts.add(Outcome.Counts.of(member.id(), flow));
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
          entry.way() == Assignment.Way.SHUFFLED ? this::nextShuffled : this::nextReturned;
      steps.add(Feed.step(entry.component(), outputs, ErrorSettings.DEFAULTS, context -> rows));
    }
    for (Assignment.Member member : assignment.members()) {
      BuiltStep<?> step = member.build(job);
      steps.add(
          step.component() instanceof Source
              ? Feed.step(
                  step.id(),
                  outputs,
                  step.errorSettings(),
                  context -> step.openPart(entry.schemas().get(0), transport(input::next), context))
              : step);
    }
    for (Assignment.Exit exit : assignment.exits()) {
      int channel = samples.size();
      samples.add(new Sample(exit.sampled()));
      steps.add(Tap.step(channel, exit.link(), rows -> send(exit.kind(), channel, rows)));
    }
    return steps;
  }

  private void send(byte kind, int channel, Batch rows) {
    byte[] frame = Frames.of(0, kind, channel, rows);
    if (kind == Frames.SHUFFLED) {
      digest.update(frame);
      samples.get(channel).add(rows, frame.length);
    }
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
          List<Splits.Split> splits = new ArrayList<>();
          lookups.forEach(
              (name, lookup) -> {
                outputs.put(name, lookup.schema());
                for (Workers.Shared piece : lookup.pieces()) {
                  splits.add(
                      target ->
                          Stream.of(transport(piece::frames))
                              .forEach(
                                  frame -> target.emit(name, Frames.rows(frame, lookup.schema()))));
                }
              });
          feeds.add(
              Feed.step(producer, outputs, ErrorSettings.DEFAULTS, context -> Splits.of(splits)));
        });
    return feeds;
  }

  private Splits.@Nullable Split nextShuffled() {
    byte[] frame = nextFrame();
    Assignment.Entry entry = assignment.entry();
    return frame == null
        ? null
        : target -> target.emit(entry.outputs().get(0), Frames.rows(frame, entry.schemas().get(0)));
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
                Route.inPlaceOrder(stretch, channel, entry.schemas().get(channel)));
          }
        };
  }

  private byte @Nullable [] nextFrame() {
    byte[] frame = ahead;
    ahead = null;
    return frame != null || !transport(input::hasNext) ? frame : (byte[]) transport(input::next);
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
