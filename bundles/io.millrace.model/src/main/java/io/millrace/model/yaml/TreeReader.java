package io.millrace.model.yaml;

import io.millrace.model.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Builds nodes from the parser's events, and keeps what it has when a mistake stops it. */
final class TreeReader {
  private static final String STRING_TAG = "tag:yaml.org,2002:str";

  private record Anchored(Node node, long size, int height) {}

  private final SourceText source;
  private final String text;
  private final Parser parser;
  private final List<Problem> problems = new ArrayList<>();
  private final Map<String, Anchored> anchors = new HashMap<>();

  /** The parser counts code points; null where those are the text's own offsets. */
  private final int @Nullable [] offsets;

  private long values;
  private long aliasedValues;
  private int deepest;
  private boolean stopped;

  /** Where the last collection's closing bracket, if it has one, ended. */
  private int closedAt;

  TreeReader(SourceText source) {
    this.source = source;
    text = source.text();
    offsets = codePointOffsets(text);
    // With a smaller buffer, a long value takes quadratic time.
    LoadSettings settings =
        LoadSettings.builder()
            .setBufferSize(text.length() + 2)
            .setCodePointLimit(YamlFile.MAX_SIZE + 1)
            .build();
    parser = new ParserImpl(settings, new StreamReader(settings, text));
  }

  static Scalar nothing(SourceText source, int offset) {
    return new Scalar(new Span(source, offset, offset, false), "", Scalar.Style.PLAIN);
  }

  YamlFile read() {
    Node root = null;
    for (Event event = next(); event != null; event = next()) {
      if (event.getEventId() == Event.ID.StreamEnd) {
        break;
      }
      if (event instanceof NodeEvent start) {
        Node document = node(start, 0);
        if (root == null || root.isNull()) {
          root = document;
        } else if (!document.isNull()) {
          stop(document.span().start(), "a second document starts here; remove the '---' above");
        }
      }
    }
    return new YamlFile(
        source, root == null ? nothing(source, text.length()) : root, problems, !stopped);
  }

  private @Nullable Event next() {
    if (stopped) {
      return null;
    }
    try {
      return parser.next();
    } catch (MarkedYamlEngineException e) {
      SyntaxAdvice advice =
          SyntaxAdvice.of(source, e, offset(e.getProblemMark()), offset(e.getContextMark()));
      stop(advice.offset(), advice.message());
    } catch (ReaderException e) {
      stop(
          Math.max(0, text.indexOf(e.getCodePoint())),
          String.format(
              Locale.ROOT,
              "the control character U+%1$04X cannot stand in YAML; write \\u%1$04X in double quotes",
              e.getCodePoint()));
    } catch (YamlEngineException | IllegalArgumentException e) {
      stop(0, "this is not valid YAML: " + e.getMessage());
    }
    return null;
  }

  private Node node(NodeEvent event, int depth) {
    int marked = offset(event.getStartMark());
    if (event instanceof AliasEvent alias) {
      return alias(alias, marked, depth);
    }
    if (depth > YamlFile.MAX_DEPTH) {
      return tooDeep(marked);
    }
    long valuesBefore = values++;
    int deepestBefore = deepest;
    deepest = depth;
    Optional<String> tag =
        event instanceof ScalarEvent lone ? lone.getTag() : ((CollectionStartEvent) event).getTag();
    if (tag.isPresent() && !tag.get().equals(STRING_TAG)) {
      stop(marked, SyntaxAdvice.quoteBecauseOf('!'));
    }
    int start = afterProperties(marked, event.getAnchor().isPresent(), tag.isPresent());
    Node node;
    if (event instanceof ScalarEvent scalar) {
      node = scalar(scalar, start);
    } else if (event.getEventId() == Event.ID.MappingStart) {
      node = mapping(start, ((CollectionStartEvent) event).isFlow(), depth);
    } else {
      node = sequence(start, ((CollectionStartEvent) event).isFlow(), depth);
    }
    if (event.getAnchor().isPresent()) {
      if (node instanceof Scalar empty && empty.isNull() && empty.text().isEmpty()) {
        report(marked, SyntaxAdvice.quoteBecauseOf('&'));
      }
      anchors.put(
          event.getAnchor().get().getValue(),
          new Anchored(node, values - valuesBefore, deepest - depth));
    }
    deepest = Math.max(deepest, deepestBefore);
    return node;
  }

  private int afterProperties(int marked, boolean anchor, boolean tag) {
    int at = marked;
    for (int left = (anchor ? 1 : 0) + (tag ? 1 : 0); left > 0; left--) {
      while (at < text.length() && !SourceText.isBlank(text.charAt(at))) {
        at++;
      }
      at = source.nextToken(at);
    }
    return at;
  }

  private Node alias(AliasEvent event, int start, int depth) {
    Anchored target = anchors.get(event.getAlias().getValue());
    if (target == null) {
      stop(start, SyntaxAdvice.quoteBecauseOf('*') + ", unless it is an alias of an anchor above");
      return nothing(source, start);
    }
    values += target.size();
    aliasedValues += target.size();
    deepest = Math.max(deepest, depth + target.height());
    if (deepest > YamlFile.MAX_DEPTH) {
      return tooDeep(start);
    }
    if (aliasedValues > YamlFile.MAX_ALIASED_VALUES) {
      stop(start, "the aliases stand for more than " + YamlFile.MAX_ALIASED_VALUES + " values");
      return nothing(source, start);
    }
    Span span = new Span(source, start, offset(event.getEndMark()), true);
    if (target.node() instanceof Mapping mapping) {
      return new Mapping(span, mapping.byKey(), mapping.flow());
    }
    if (target.node() instanceof Sequence list) {
      return new Sequence(span, list.items(), list.flow());
    }
    Scalar scalar = (Scalar) target.node();
    return new Scalar(span, scalar.text(), scalar.style());
  }

  private Node tooDeep(int offset) {
    stop(offset, "values may nest " + YamlFile.MAX_DEPTH + " deep at most");
    return nothing(source, offset);
  }

  private Scalar scalar(ScalarEvent event, int start) {
    int end = offset(event.getEndMark());
    Scalar.Style style =
        switch (event.getScalarStyle()) {
          case PLAIN, JSON_SCALAR_STYLE -> Scalar.Style.PLAIN;
          case SINGLE_QUOTED -> Scalar.Style.SINGLE_QUOTED;
          case DOUBLE_QUOTED -> Scalar.Style.DOUBLE_QUOTED;
          case LITERAL, FOLDED -> Scalar.Style.BLOCK;
        };
    if (style == Scalar.Style.BLOCK) {
      end = endOfBlock(start, end);
      if (event.getValue().isEmpty()) {
        report(start, SyntaxAdvice.quoteBecauseOf(text.charAt(start)));
      }
    }
    return new Scalar(new Span(source, Math.min(start, end), end, false), event.getValue(), style);
  }

  /** The parser ends a block after the empty lines below it, which only {@code |+} keeps. */
  private int endOfBlock(int start, int marked) {
    boolean keepsEmptyLines = text.startsWith("+", start + 1) || text.startsWith("+", start + 2);
    int end = marked;
    while (end > start && source.lineStart(end) == end) {
      end -= text.startsWith("\r\n", end - 2) ? 2 : 1;
      if (keepsEmptyLines) {
        break;
      }
    }
    return end;
  }

  private Sequence sequence(int start, boolean flow, int depth) {
    List<Node> items = new ArrayList<>();
    int end = start;
    for (NodeEvent event = nextChild(); event != null; event = nextChild()) {
      Node item = node(event, depth + 1);
      items.add(item);
      end = item.span().end();
    }
    return new Sequence(span(start, end, flow), items, flow);
  }

  private Mapping mapping(int start, boolean flow, int depth) {
    List<Pair> pairs = new ArrayList<>();
    int end = start;
    for (NodeEvent event = nextChild(); event != null; event = nextChild()) {
      Node key = node(event, depth + 1);
      NodeEvent valueEvent = nextChild();
      Node value =
          valueEvent == null ? nothing(source, key.span().end()) : node(valueEvent, depth + 1);
      if (key instanceof Scalar name) {
        Pair pair = new Pair(name, value);
        pairs.add(pair.hasColon() ? pair : new Pair(name, nothing(source, key.span().end())));
      } else {
        report(key.span().start(), "a key must be a name, not " + key.kind());
      }
      end = value.span().end();
    }
    Span span = span(start, end, flow);
    Map<String, Pair> byKey = new LinkedHashMap<>();
    for (Pair pair : flow ? joinCalls(pairs) : pairs) {
      add(byKey, pair);
    }
    return new Mapping(span, byKey, flow);
  }

  private void add(Map<String, Pair> byKey, Pair pair) {
    int start = pair.key().span().start();
    if (pair.name().equals("<<") && pair.key().style() == Scalar.Style.PLAIN) {
      report(start, "YAML 1.2 has no merge key '<<'; write the keys out, or alias a whole value");
      return;
    }
    Pair first = byKey.putIfAbsent(pair.name(), pair);
    if (first != null) {
      report(
          start,
          "the key '"
              + pair.name()
              + "' is repeated; it is on line "
              + first.key().position().line()
              + " already");
    }
  }

  /**
   * In braces, YAML ends a value at any comma, so that <code>{price: decimal(10,2)}</code> has a
   * key {@code 2)} without a value. That is never meant, and the pieces are put together again.
   */
  private List<Pair> joinCalls(List<Pair> pairs) {
    List<Pair> joined = new ArrayList<>();
    int index = 0;
    while (index < pairs.size()) {
      Pair pair = pairs.get(index++);
      int open = pair.value() instanceof Scalar value ? openParentheses(value) : 0;
      int last = index;
      while (open > 0 && last < pairs.size() && !pairs.get(last).hasColon()) {
        open += openParentheses(pairs.get(last++).key());
      }
      if (open == 0 && last > index) {
        int start = pair.value().span().start();
        int end = pairs.get(last - 1).key().span().end();
        Span span = new Span(source, start, end, false);
        pair =
            new Pair(pair.key(), new Scalar(span, text.substring(start, end), Scalar.Style.PLAIN));
        index = last;
      }
      joined.add(pair);
    }
    return joined;
  }

  private static int openParentheses(Scalar scalar) {
    int open = 0;
    if (scalar.style() == Scalar.Style.PLAIN && !scalar.span().alias()) {
      for (int at = 0; at < scalar.text().length(); at++) {
        char next = scalar.text().charAt(at);
        open += next == '(' ? 1 : next == ')' ? -1 : 0;
      }
    }
    return open;
  }

  /** Returns the start of a collection's next node, or null at its end. */
  private @Nullable NodeEvent nextChild() {
    Event event = next();
    if (event instanceof NodeEvent child) {
      return child;
    }
    closedAt = event == null ? 0 : offset(event.getEndMark());
    return null;
  }

  private Span span(int start, int endOfLastChild, boolean flow) {
    return new Span(
        source, start, flow ? Math.max(closedAt, endOfLastChild) : endOfLastChild, false);
  }

  private int offset(Optional<Mark> mark) {
    int index = mark.isPresent() ? mark.get().getIndex() : 0;
    return offsets == null
        ? Math.min(index, text.length())
        : offsets[Math.min(index, offsets.length - 1)];
  }

  private static int @Nullable [] codePointOffsets(String text) {
    int count = text.codePointCount(0, text.length());
    if (count == text.length()) {
      return null;
    }
    int[] offsets = new int[count + 1];
    for (int index = 0; index < count; index++) {
      offsets[index + 1] = text.offsetByCodePoints(offsets[index], 1);
    }
    return offsets;
  }

  private void stop(int offset, String message) {
    report(offset, message);
    stopped = true;
  }

  private void report(int offset, String message) {
    problems.add(new Problem(source.positionOf(offset), null, message));
  }
}
