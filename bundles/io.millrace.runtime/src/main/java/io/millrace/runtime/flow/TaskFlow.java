package io.millrace.runtime.flow;

import io.millrace.api.Sink;
import io.millrace.api.Source;
import io.millrace.api.data.Batch;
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
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32;

/**
 * One attempt at a task: an ordinary {@link Flow} of the job's own steps, between a {@link Feed}
 * and some {@link Tap}s. Its rows, rejects, counts and failure are all frames of its result, so the
 * driver takes them from one attempt or not at all.
 */
final class TaskFlow {
  private final Assignment assignment;
  private final Workers.Site site;
  private final Transport transport = new Transport();
  private final TaskInput input;
  private final Consumer<byte[]> output;
  private final CRC32 digest = new CRC32();
  private final List<Sample> samples = new ArrayList<>();

  TaskFlow(Assignment assignment, Workers.Site site, Iterator<?> input, Consumer<byte[]> output) {
    this.assignment = assignment;
    this.site = site;
    this.input = new TaskInput(assignment, input, transport);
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
    transport.rethrow();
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
    List<Step<?>> steps = input.feeds();
    for (Assignment.Member member : assignment.members()) {
      BuiltStep<?> step = member.build(job);
      if (step.component() instanceof Source) {
        steps.add(input.reading(step));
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
    transport.call(
        () -> {
          output.accept(frame);
          return frame;
        });
  }
}
