package io.millrace.components.formats.tree;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.ValueException;
import io.millrace.support.document.DocumentMapping;
import io.millrace.support.document.ParentPath;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the records of a document while a parser reports its nodes. It holds only the current
 * record, and what columns need of the nodes around it.
 *
 * <p>The loop's first steps are matched as nodes open. The node that they lead to, a unit, is held
 * whole, and the remaining steps are followed in it when it closes.
 */
public final class Loop {
  public static final int MAX_DEPTH = ParentPath.MAX_DEPTH;

  /** What a node counts for, beside its text. */
  private static final int NODE_BYTES = 48;

  private final Selection selection;
  private final List<Step> steps;
  private final int streamed;
  private final boolean hasInnerRecords;
  private final Consumer<Node> records;
  private final Deque<Node> waiting = new ArrayDeque<>();

  // For each open node outside a unit. Bit n of a state says that n steps lead to the node.
  private long[] states = new long[8];
  private long[] heldBefore = new long[8];
  private Keep[] kept = new Keep[8];

  private @Nullable Node current;
  private int depth;
  private int unitDepth = -1;
  private long held;
  private long passed;
  private long reached;

  private enum Keep {
    NO,
    ALONE,
    WHOLE
  }

  public Loop(Selection selection, Consumer<Node> records) {
    this(selection, selection.loop(), records);
  }

  private Loop(Selection selection, List<Step> steps, Consumer<Node> records) {
    this.selection = selection;
    this.records = records;
    this.steps = steps;
    int count = 0;
    while (count < steps.size()
        && streams(steps.get(count))
        && (count == 0 || !hasCondition(steps.get(count - 1)))) {
      count++;
    }
    streamed = count;
    hasInnerRecords =
        count < steps.size() || steps.stream().anyMatch(step -> step.axis() == Step.Axis.DESCEND);
  }

  /** A loop whose records are the documents, whatever the selection's loop is. */
  static Loop ofWholeDocuments(Selection selection, Consumer<Node> documents) {
    return new Loop(selection, List.of(), documents);
  }

  /** The top of the document that is being read. */
  @Nullable Node root() {
    return current == null ? null : current.root();
  }

  private boolean streams(Step step) {
    if (step.axis() == Step.Axis.ATTRIBUTE || step.axis() == Step.Axis.TEXT) {
      return false;
    }
    return step.filters().stream()
        .allMatch(
            filter ->
                !(filter instanceof Step.Range range)
                    || (!selection.language().isXml() && range.from() >= 0 && range.to() >= 0));
  }

  private static boolean hasCondition(Step step) {
    return step.filters().stream().anyMatch(Step.Condition.class::isInstance);
  }

  /** Whether the next node may be a record, so that its line is worth finding. */
  public boolean wantsLine() {
    return unitDepth < 0 || hasInnerRecords;
  }

  /** Whether no node is open. */
  public boolean isOutside() {
    return current == null;
  }

  /** Forgets a document that broke off. */
  public void reset() {
    current = null;
    depth = 0;
    unitDepth = -1;
    held = 0;
    waiting.clear();
  }

  /**
   * Starts a child of the current node, or a document.
   *
   * @throws ValueException past the limit of nesting or size
   */
  public Node open(Node.Type type, String name, String namespace, String prefix, long line) {
    if (depth > MAX_DEPTH) {
      throw DocumentMapping.tooDeep();
    }
    Node node = new Node(type, name, current, line);
    node.namespace = namespace;
    node.prefix = prefix;
    if (unitDepth >= 0) {
      node.attach();
    } else {
      enter(node);
    }
    hold(NODE_BYTES);
    current = node;
    depth++;
    return node;
  }

  private void enter(Node node) {
    if (depth == states.length) {
      states = Arrays.copyOf(states, 2 * depth);
      heldBefore = Arrays.copyOf(heldBefore, 2 * depth);
      kept = Arrays.copyOf(kept, 2 * depth);
    }
    long state = depth == 0 ? 1 : advance(states[depth - 1], node);
    for (int index = 0; index < streamed; index++) {
      Step.Axis axis = steps.get(index).axis();
      if (axis == Step.Axis.DESCEND || (axis == Step.Axis.ITEMS && node.type != Node.Type.ARRAY)) {
        state |= (state & (1L << index)) << 1;
      }
    }
    states[depth] = state;
    reached |= state;
    heldBefore[depth] = held;
    unitDepth = (state >>> streamed) != 0 ? depth : -1;
    if (depth == 0) {
      kept[0] = Keep.NO;
    } else if (kept[depth - 1] == Keep.WHOLE || selection.keepsWhole(node)) {
      kept[depth] = Keep.WHOLE;
    } else {
      kept[depth] =
          selection.keeps(node) || node.type == Node.Type.ATTRIBUTE ? Keep.ALONE : Keep.NO;
    }
    if (kept[depth] != Keep.NO) {
      node.attach();
    }
  }

  private long advance(long parentState, Node node) {
    long state = 0;
    for (int index = 0; index < streamed && node.type != Node.Type.ATTRIBUTE; index++) {
      Step step = steps.get(index);
      if ((parentState & (1L << index)) == 0) {
        continue;
      }
      if (step.axis() == Step.Axis.DESCEND) {
        state |= 1L << index;
      } else if (step.names(node) && isInRange(step, node)) {
        state |= 2L << index;
      }
    }
    return state;
  }

  private static boolean isInRange(Step step, Node node) {
    return step.filters().isEmpty()
        || !(step.filters().get(0) instanceof Step.Range range)
        || (node.index >= range.from() && node.index < range.to());
  }

  private void hold(long bytes) {
    checkRoom(bytes);
    held += bytes;
    passed += bytes;
  }

  /** Refuses text that is still being read, if that alone takes the record past its limit. */
  public void checkRoom(long bytes) {
    if (held + bytes > (long) selection.options().maxMegabytes() << 20) {
      throw tooLarge();
    }
  }

  /** The refusal of a record past the limit. */
  public ValueException tooLarge() {
    String what =
        waiting.isEmpty()
            ? "a record is larger than %s MB; loop over smaller parts"
            : "more than %s MB of records wait for a value around them that comes later or never; correct the paths that go up";
    return new ValueException(
        ValueException.DOES_NOT_FIT,
        what.formatted(selection.options().maxMegabytes()) + ", or raise maxRecordMegabytes");
  }

  /** Ends the current node, with its value or the last of its text. */
  public void close(String text) {
    Node node = requireNonNull(current);
    node.text = text;
    node.open = false;
    hold((long) text.length() + node.before.length());
    current = node.parent;
    depth--;
    if (unitDepth >= 0 && depth > unitDepth) {
      return;
    }
    if (depth == unitDepth) {
      unitDepth = -1;
      collect(node, states[depth]);
    }
    while (!waiting.isEmpty() && selection.isSettled(waiting.element())) {
      records.accept(waiting.remove());
    }
    if (kept[depth] == Keep.NO && waiting.isEmpty()) {
      held = heldBefore[depth];
    }
  }

  private void collect(Node unit, long state) {
    Step last = streamed == 0 ? Step.DESCEND : steps.get(streamed - 1);
    long further =
        state & ~(last.axis() == Step.Axis.ITEMS ? 3L << (streamed - 1) : 1L << streamed);
    if (streamed == steps.size() && last.filters().isEmpty() && further == 0) {
      waiting.add(unit);
      return;
    }
    List<Node> found = new ArrayList<>();
    for (int index = 0; index <= streamed; index++) {
      if ((state & (1L << index)) != 0) {
        List<Node> from =
            index == streamed && hasCondition(last) ? last.filter(List.of(unit)) : List.of(unit);
        found.addAll(Step.select(steps.subList(index, steps.size()), from));
      }
    }
    waiting.addAll(Step.inOrder(found));
  }

  /** Roughly the size of all nodes so far. */
  public long bytesPassed() {
    return passed;
  }

  /**
   * The first name in the loop that nothing has matched, unless it is the last step, where that
   * only means that there are no records.
   */
  public @Nullable String missingName() {
    for (int index = 0; index < Math.min(streamed, steps.size() - 1); index++) {
      if ((reached & (2L << index)) == 0) {
        return steps.get(index).name();
      }
    }
    return null;
  }
}
