package io.millrace.runtime.flow;

import io.millrace.api.Link;
import io.millrace.api.Splits;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.ErrorSettings;
import io.millrace.runtime.job.Step;
import io.millrace.runtime.spill.Frames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an engine gives a task, as the {@link Feed}s of its flow. */
final class TaskInput {
  private final Assignment assignment;
  private final Transport transport;
  private final Iterator<?> input;
  private final Map<String, Iterator<?>> sides = new HashMap<>();
  private byte @Nullable [] ahead;

  TaskInput(Assignment assignment, Iterator<?> given, Transport transport) {
    this.assignment = assignment;
    this.transport = transport;
    List<String> links = assignment.entry().sides();
    input = links.isEmpty() ? given : (Iterator<?>) given.next();
    links.forEach(link -> sides.put(link, (Iterator<?>) given.next()));
  }

  /** Those of the lookups, and of the rows if they come as frames. */
  List<Step<?>> feeds() {
    List<Step<?>> feeds = lookupFeeds();
    Assignment.Entry entry = assignment.entry();
    if (entry.way() != Assignment.Way.READ) {
      Splits rows =
          entry.way() == Assignment.Way.SENT
              ? sent(input, entry.outputs().get(0), entry.schemas().get(0))
              : this::nextReturned;
      feeds.add(Feed.step(entry.component(), outputs(), ErrorSettings.DEFAULTS, context -> rows));
    }
    return feeds;
  }

  /** The one that reads the task's part of a source. */
  Step<?> reading(BuiltStep<?> source) {
    Schema schema = assignment.entry().schemas().get(0);
    Feed.Opener part = context -> source.openPart(schema, transport.call(input::next), context);
    return Feed.step(source.id(), outputs(), source.errorSettings(), part);
  }

  private Map<String, Schema> outputs() {
    Assignment.Entry entry = assignment.entry();
    Map<String, Schema> outputs = new HashMap<>();
    for (int index = 0; index < entry.outputs().size(); index++) {
      outputs.put(entry.outputs().get(index), entry.schemas().get(index));
    }
    return outputs;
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
      byte[] frame = transport.next(frames);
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
    return frame != null ? frame : transport.next(input);
  }
}
