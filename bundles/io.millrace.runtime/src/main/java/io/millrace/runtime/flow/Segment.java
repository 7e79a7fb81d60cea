package io.millrace.runtime.flow;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.api.data.Batch;
import io.millrace.api.data.Schema;
import io.millrace.api.spread.Divisible;
import io.millrace.api.spread.Ordering;
import io.millrace.runtime.engine.JobCode;
import io.millrace.runtime.engine.Workers;
import io.millrace.runtime.spill.Frames;
import io.millrace.runtime.state.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The components that one round of tasks runs: from a source or a shuffle up to the next shuffles.
 */
final class Segment {
  private static final long BYTES_PER_TARGET = 32 << 20;

  private final Flow flow;
  private final Workers workers;
  private final Workers.Dataset input;
  private final Assignment.Entry entry;
  private final List<Node> members = new ArrayList<>();
  private final List<Assignment.Exit> exits = new ArrayList<>();

  /** The transform that each exit's rows are shuffled to, by the exit's number. */
  private final Map<Integer, RemoteNode> shuffles = new LinkedHashMap<>();

  private final List<Outcome> outcomes = new ArrayList<>();

  /** Where this is a keyed transform's round, the partitions that its rows go back to; else 0. */
  private int origins;

  private int partitions;
  private final AtomicInteger started = new AtomicInteger();
  private Workers.@Nullable Dataset frames;
  private Workers.@Nullable Results results;
  private Iterator<byte[]> partition = Collections.emptyIterator();

  private Segment(Flow flow, Workers workers, Workers.Dataset input, Assignment.Entry entry) {
    this.flow = flow;
    this.workers = workers;
    this.input = input;
    this.entry = entry;
  }

  static Segment reading(Flow flow, Workers workers, SourceNode source, Divisible.Whole rows)
      throws Exception {
    Assignment.Entry entry =
        new Assignment.Entry(
            Assignment.Way.READ, source.id(), List.of(Output.MAIN), List.of(rows.schema()));
    Segment segment = new Segment(flow, workers, workers.partsOf(rows), entry);
    segment.add(source);
    return segment;
  }

  boolean reads(SourceNode source) {
    return members.contains(source);
  }

  private void add(Node member) {
    members.add(member);
    if (!member.isLinked(Output.REJECT)) {
      exits.add(exit(member, Output.REJECT, Frames.ROWS, false));
    }
    follow(member);
  }

  private void follow(Node node) {
    node.outputs.forEach(
        (output, edges) -> {
          if (edges.stream().anyMatch(edge -> !edge.isRemote())) {
            exits.add(exit(node, output, Frames.ROWS, false));
          }
          for (Edge edge : edges) {
            if (edge.isRemote() && edge.consumer() instanceof RemoteNode reader) {
              if (reader.shuffles()) {
                shuffles.put(exits.size(), reader);
                exits.add(
                    exit(
                        node,
                        output,
                        Frames.SHUFFLED,
                        reader.planned.step().component() instanceof Ordering));
              } else {
                add(reader);
              }
            }
          }
        });
  }

  private static Assignment.Exit exit(Node node, String output, byte kind, boolean sampled) {
    return new Assignment.Exit(new Link(node.id(), output).toString(), kind, sampled);
  }

  void start() throws Exception {
    partitions = input.partitions();
    List<Assignment.Member> described = new ArrayList<>();
    for (Node member : members) {
      described.add(Assignment.Member.of(member, origins > 0));
      String lookups = String.join(", ", member.planned.step().lookups());
      member.context.note(
          partitions
              + (partitions == 1 ? " task" : " tasks")
              + " on "
              + workers.name()
              + (member instanceof RemoteNode remote && remote.shuffles()
                  ? ", after a shuffle"
                  : "")
              + (lookups.isEmpty() ? "" : ", with " + lookups + " broadcast"));
    }
    Run run = flow.run();
    frames =
        input.map(
            new Assignment(
                JobCode.of(run.job()),
                run.host().workingDirectory().toString(),
                entry,
                described,
                exits));
    if (shuffles.isEmpty() && origins == 0) {
      results = frames.fetch();
    } else {
      frames = frames.kept();
      results = frames.map(new Route.ToDriver()).fetch();
    }
  }

  /** Returns the next frame for the driver, or null after the last task's end. */
  byte @Nullable [] nextFrame() throws Exception {
    while (!partition.hasNext() && started.get() < partitions) {
      partition = requireNonNull(results).read(started.getAndIncrement());
    }
    return partition.hasNext() ? partition.next() : null;
  }

  Outcome taskEnded(byte[] frame) throws Exception {
    Outcome outcome = Outcome.from(frame);
    outcomes.add(outcome);
    return outcome;
  }

  void deliver(List<byte[]> some, Outlet outlet) {
    for (byte[] frame : some) {
      Link link = Link.parse(exits.get(Frames.channel(frame)).link());
      Node node = flow.node(link.component());
      outlet
          .of(node)
          .forward(
              link.output(),
              Frames.rows(frame, requireNonNull(node.planned.output(link.output()))));
    }
  }

  /** The rows that its first component took or rejected. */
  long records() {
    return outcomes.stream()
        .map(outcome -> outcome.counts().get(0))
        .mapToLong(counts -> counts.rowsIn() + counts.rejected())
        .sum();
  }

  double share() {
    return partitions == 0 ? 0 : (double) Math.max(0, started.get() - 1) / partitions;
  }

  /** The segments that its shuffles feed, once all of its tasks have ended. */
  List<Segment> followers() throws Exception {
    List<Segment> followers = new ArrayList<>();
    if (origins > 0) {
      followers.add(returning(members.get(0)));
    }
    for (Map.Entry<Integer, RemoteNode> shuffle : shuffles.entrySet()) {
      followers.add(shuffledTo(shuffle.getValue(), shuffle.getKey()));
    }
    return followers;
  }

  private Segment shuffledTo(RemoteNode reader, int channel) throws Exception {
    Planned<?> planned = reader.planned;
    List<Outcome.Sent> sent =
        outcomes.stream().map(outcome -> outcome.sent().get(channel)).toList();
    long bytes = sent.stream().mapToLong(Outcome.Sent::bytes).sum();
    int targets =
        (int)
            Math.max(1, Math.min(workers.tasks(), Math.max(partitions, bytes / BYTES_PER_TARGET)));
    Batch bounds =
        planned.step().component() instanceof Ordering
            ? Sample.bounds(sent, planned, targets)
            : null;
    targets = bounds != null ? bounds.size() + 1 : planned.hasKeys() ? targets : 1;
    boolean placed = bounds == null && targets > 1;
    Route route =
        new Route.Onward(
            JobCode.of(flow.run().job()),
            Assignment.Member.of(reader, false),
            channel,
            digests(),
            targets,
            bounds == null ? null : Frames.of(0, Frames.ROWS, 0, bounds));
    Link link = Link.parse(planned.step().inputs().get(0));
    Schema schema = placed ? Route.withPlace(planned.input()) : planned.input();
    Segment next =
        new Segment(
            flow,
            workers,
            requireNonNull(frames).map(route).shuffled(targets),
            new Assignment.Entry(
                Assignment.Way.SHUFFLED,
                link.component(),
                List.of(link.output()),
                List.of(schema)));
    if (placed) {
      next.origins = Math.max(1, partitions);
      next.members.add(reader);
      reader
          .outputs
          .keySet()
          .forEach(output -> next.exits.add(exit(reader, output, Frames.SHUFFLED, false)));
    } else {
      next.add(reader);
    }
    return next;
  }

  /** A keyed transform's results go back to the partitions of their rows, to be in order again. */
  private Segment returning(Node keyed) {
    List<String> outputs = List.copyOf(keyed.outputs.keySet());
    List<Schema> schemas =
        outputs.stream().map(output -> requireNonNull(keyed.planned.output(output))).toList();
    Segment next =
        new Segment(
            flow,
            workers,
            requireNonNull(frames).map(new Route.Back(schemas, digests())).shuffled(origins),
            new Assignment.Entry(Assignment.Way.RETURNED, keyed.id(), outputs, schemas));
    next.follow(keyed);
    return next;
  }

  private long[] digests() {
    return outcomes.stream().mapToLong(Outcome::digest).toArray();
  }

  void close() {
    if (results != null) {
      results.close();
    }
  }
}
