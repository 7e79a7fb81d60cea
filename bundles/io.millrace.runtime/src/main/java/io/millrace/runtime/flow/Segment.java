package io.millrace.runtime.flow;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Link;
import io.millrace.api.Output;
import io.millrace.api.RunContext;
import io.millrace.api.data.Schema;
import io.millrace.api.spread.Shareable;
import io.millrace.runtime.engine.JobCode;
import io.millrace.runtime.engine.Workers;
import io.millrace.runtime.spill.Frames;
import io.millrace.runtime.state.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The components that one round of tasks runs: from a source or from stored rows, up to the driver
 * and to the rows that they store for later rounds.
 */
final class Segment {
  /** What follows once all tasks have ended: another segment, or none. */
  interface Sequel {
    @Nullable Segment run() throws Exception;
  }

  private final Region region;
  private final Workers.Dataset input;
  private final int partitions;
  private final Assignment.Entry entry;
  private final List<Assignment.Member> members = new ArrayList<>();
  private final List<Assignment.Exit> exits = new ArrayList<>();

  /** What takes the frames for the driver, by their channel. */
  private final Map<Integer, BiConsumer<byte[], Outlet>> receivers = new HashMap<>();

  private final List<Sequel> sequels = new ArrayList<>();
  private final List<Outcome> outcomes = new ArrayList<>();
  private final AtomicInteger started = new AtomicInteger();
  private Workers.@Nullable Dataset frames;
  private Workers.@Nullable Results results;
  private Iterator<byte[]> partition = Collections.emptyIterator();

  Segment(Region region, Workers.Dataset input, Assignment.Entry entry) throws Exception {
    this.region = region;
    this.input = input;
    this.entry = entry;
    partitions = input.partitions();
  }

  /** Whether it has no task at all. */
  boolean isEmpty() {
    return partitions == 0;
  }

  /**
   * Has the tasks run a component.
   *
   * @param how for the plan; null for a share of the work that the plan does not mention
   */
  void run(Node member, Role role, @Nullable String how) {
    members.add(Assignment.Member.of(member, role));
    if (how != null) {
      member.context.note(
          partitions
              + (partitions == 1 ? " task on " : " tasks on ")
              + region.workers().name()
              + (how.isEmpty() ? "" : ", " + how));
    }
  }

  /** Has them run what follows it too. */
  void runAndFollow(Node member, Role role, String how) {
    run(member, role, how);
    if (!member.isLinked(Output.REJECT)) {
      forward(member, Output.REJECT);
    }
    follow(member);
  }

  void follow(Node node) {
    node.outputs.forEach(
        (output, edges) -> {
          if (!edges.stream().allMatch(Edge::isRemote)) {
            forward(node, output);
          }
          Link link = new Link(node.id(), output);
          edges.stream().filter(Edge::isRemote).forEach(edge -> follow(link, edge));
        });
  }

  private void follow(Link link, Edge edge) {
    if (edge.consumer() instanceof SinkNode sink) {
      write(sink, edge);
      return;
    }
    RemoteNode reader = (RemoteNode) requireNonNull(edge.consumer());
    if (edge.lookup() != null) {
      Stored rows = store(link, edge.schema());
      afterwards(
          () -> {
            reader.lookup(edge).add(rows);
            if (reader.lookup(edge).isShuffled()) {
              reader.region().need(region);
            }
          });
    } else if (reader.shuffles()) {
      Shuffle.plan(this, link, reader);
    } else if (!isEmpty() && reader.lookups().stream().anyMatch(LookupRows::isLarge)) {
      LookupShuffle.plan(this, link, reader);
    } else {
      runAndFollow(reader, new Role.Whole(), reader.describeLookups());
    }
  }

  private void write(SinkNode sink, Edge edge) {
    Shareable.Shared shared = sink.shared();
    int pieces =
        toDriver(
            null, (frame, outlet) -> outlet.handOver(edge, SinkNode.piece(Frames.bytes(frame))));
    Schema rejects = requireNonNull(sink.planned.output(Output.REJECT));
    toDriver(
        new Link(sink.id(), Output.REJECT),
        (frame, outlet) -> outlet.keepRejects(sink, Frames.rows(frame, rejects)));
    int kept = exits.size();
    if (shared.keepsRows()) {
      Stored rows = store(null, sink.planned.input());
      afterwards(() -> sink.kept(rows));
    }
    run(sink, new Role.Writing(shared.plan(), pieces, kept), shared.work());
  }

  private void forward(Node node, String output) {
    Schema schema = requireNonNull(node.planned.output(output));
    toDriver(
        new Link(node.id(), output),
        (frame, outlet) -> outlet.of(node).forward(output, Frames.rows(frame, schema)));
  }

  private int toDriver(@Nullable Link link, BiConsumer<byte[], Outlet> receiver) {
    int channel = exit(link, Frames.ROWS, false);
    receivers.put(channel, receiver);
    return channel;
  }

  Stored store(@Nullable Link link, Schema schema) {
    return new Stored(this, exit(link, Frames.SHUFFLED, false), schema);
  }

  Stored storeAndSample(Link link, Schema schema) {
    return new Stored(this, exit(link, Frames.SHUFFLED, true), schema);
  }

  private int exit(@Nullable Link link, byte kind, boolean sampled) {
    exits.add(new Assignment.Exit(link == null ? null : link.toString(), kind, sampled));
    return exits.size() - 1;
  }

  void then(Sequel sequel) {
    sequels.add(sequel);
  }

  void afterwards(RunContext.Step step) {
    then(
        () -> {
          step.run();
          return null;
        });
  }

  void start() throws Exception {
    Run run = region.run();
    String directory = run.host().workingDirectory().toString();
    frames = input.map(new Assignment(JobCode.of(run.job()), directory, entry, members, exits));
    boolean stores = exits.size() > receivers.size();
    results = (stores ? frames.kept().map(new ToDriver()) : frames).fetch();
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
      requireNonNull(receivers.get(Frames.channel(frame))).accept(frame, outlet);
    }
  }

  Workers.Dataset frames() {
    return requireNonNull(frames);
  }

  List<Outcome> outcomes() {
    return outcomes;
  }

  double share() {
    return partitions == 0 ? 0 : (double) Math.max(0, started.get() - 1) / partitions;
  }

  /** Called when all tasks have ended. Returns the segments that its stored rows feed. */
  List<Segment> followers() throws Exception {
    List<Segment> followers = new ArrayList<>();
    for (Sequel sequel : sequels) {
      Segment next = sequel.run();
      if (next != null) {
        followers.add(next);
      }
    }
    return followers;
  }

  void close() {
    if (results != null) {
      results.close();
    }
  }

  /** Leaves out what stays on the workers. */
  private record ToDriver() implements Workers.Task {
    @Override
    public void run(Workers.Site site, Iterator<?> input, Consumer<byte[]> output) {
      input.forEachRemaining(
          frame -> {
            if (Frames.kind((byte[]) frame) != Frames.SHUFFLED) {
              output.accept((byte[]) frame);
            }
          });
    }
  }
}
