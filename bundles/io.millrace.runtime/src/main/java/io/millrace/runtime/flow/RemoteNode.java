package io.millrace.runtime.flow;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Link;
import io.millrace.api.Splits;
import io.millrace.api.Transform;
import io.millrace.api.control.Trait;
import io.millrace.api.data.Schema;
import io.millrace.api.spread.Joining;
import io.millrace.runtime.engine.JobCode;
import io.millrace.runtime.engine.Workers;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** A transform that tasks run. Here it only keeps its counts, and gathers its lookups for them. */
final class RemoteNode extends Node {
  private final Region region;
  private final Map<String, LookupRows> lookups = new LinkedHashMap<>();

  RemoteNode(Planned<?> planned, Flow flow, Region region) {
    super(planned, flow);
    this.region = region;
  }

  @Override
  void open() {
    List<String> links = planned.step().lookups();
    // A task has one feed for a link, which could not bring two different shares of it.
    boolean distinct = links.stream().map(Link::parse).distinct().count() == links.size();
    for (String link : links) {
      Joining.Key key =
          distinct ? planned.built().key(link, planned.input(), planned::lookup) : null;
      lookups.put(link, new LookupRows(link, planned.lookup(link), key, workers()));
    }
  }

  @Override
  boolean isRemote() {
    return true;
  }

  @Override
  boolean emitsInTasks() {
    return true;
  }

  Region region() {
    return region;
  }

  Workers workers() {
    return region.workers();
  }

  JobCode code() {
    return JobCode.of(context.run().job());
  }

  /** Returns a segment whose tasks get its input as frames. */
  Segment segment(Workers.Dataset input, Schema schema, List<String> sides) throws Exception {
    return new Segment(
        region,
        input,
        Assignment.Entry.of(Assignment.Way.SENT, planned.step().inputs().get(0), schema, sides));
  }

  /** Whether its input has to be shuffled first. */
  boolean shuffles() {
    return !planned.step().component().has(Trait.STATELESS);
  }

  Collection<LookupRows> lookups() {
    return lookups.values();
  }

  LookupRows lookup(Edge edge) {
    return requireNonNull(lookups.get(edge.lookup()));
  }

  /** For the plan. */
  String describeLookups() {
    StringJoiner text = new StringJoiner(", ", "with ", "").setEmptyValue("");
    lookups()
        .forEach(rows -> text.add(rows.link() + (rows.isShuffled() ? " shuffled" : " broadcast")));
    return text.toString();
  }

  @Override
  Transform.Worker worker(Edge edge, Lane lane) {
    return (batch, position) -> {
      byte[] frame = LookupRows.frameOf(batch);
      lane.inOrder(
          new Sequencer.Task(this, batch) {
            @Override
            void run() throws Exception {
              lookup(edge).add(frame);
            }
          });
    };
  }

  @Override
  void linkEnded(Edge edge) throws Exception {
    if (edge.lookup() != null) {
      lookup(edge).flush();
    }
  }

  @Override
  Splits finish() {
    return Splits.NONE;
  }
}
