package io.millrace.model.edit;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.model.yaml.Mapping;
import io.millrace.model.yaml.Node;
import io.millrace.model.yaml.Scalar;
import io.millrace.model.yaml.YamlFile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random edits of random files, written in every style that people use. */
class YamlEditsPropertyTest {
  private static final List<String> PIECES =
      List.of(
          "a", "b7", "null", "~", " ", ": ", " #", "#", "-", "- ", ",", "[", "]", "{", "}", "'",
          "\"", "\\", "\n", "\n", "\t", "\r", "é", "😀", "${x}", "|", ">", "&", "*", "!", "?", "%",
          "@", ":", "---", "\u0085", "\u0001", "\uFEFF", "(", ")", "<<");

  @Property(tries = 2000, seed = "7")
  void whatIsWrittenIsReadBack(@ForAll long seed) {
    Object data = Map.of(text(new Random(seed)), List.of("x"), "k", List.of(1));
    Map<String, Object> content = new LinkedHashMap<>();
    content.put("first", data(new Random(seed), 3));
    content.put("second", Data.of(data));

    for (String written : List.of(YamlWriter.write(content), YamlWriter.writeInline(content))) {
      YamlFile file = YamlEdits.parse(written);
      assertThat(file.problems()).as(written).isEmpty();
      assertThat(file.root().toData())
          .as(written)
          .isEqualTo(content)
          .hasToString(content.toString());
    }
  }

  @Property(tries = 3000, seed = "11")
  void anEditDoesWhatItSaysAndLeavesTheRest(@ForAll long seed) {
    Random random = new Random(seed);
    String newline = random.nextBoolean() ? "\n" : "\r\n";
    String before = new Author(random).file().replace("\n", newline);
    Node root = YamlEdits.parse(before).root();
    List<Object> path = somePath(root, random);
    Map<String, Object> expected = YamlEdits.contentOf(root);
    Object value = data(random, 2);
    String after;
    switch (random.nextInt(4)) {
      case 0 -> {
        after = YamlEdits.set(before, path, value);
        KeyPaths.set(expected, path, value);
      }
      case 1 -> {
        after = YamlEdits.remove(before, path);
        KeyPaths.remove(expected, path);
      }
      case 2 -> {
        after = YamlEdits.move(before, path, 0);
        KeyPaths.move(expected, path, 0);
        assertThat(comments(after)).as(after).containsExactlyInAnyOrderElementsOf(comments(before));
        path = path.subList(0, path.size() - 1);
      }
      default -> {
        String key = "new" + text(random);
        boolean item = path.get(path.size() - 1) instanceof Integer;
        after = item ? YamlEdits.insert(before, path, value) : YamlEdits.rename(before, path, key);
        if (item) {
          KeyPaths.insert(expected, path, value);
        } else {
          KeyPaths.rename(expected, path, key);
        }
        assertThat(comments(after)).as(after).containsAll(comments(before));
      }
    }

    String both = before + "-- " + path + " -->\n" + after;
    assertThat(YamlEdits.contentOf(YamlEdits.parse(after).root()))
        .as(both)
        .isEqualTo(expected)
        .hasToString(expected.toString());
    assertThat(after.replace(newline, "")).as(both).doesNotContain("\n", "\r");
    List<String> others = linesOutside(before, root, path);
    if (!others.isEmpty()) {
      assertThat(after.lines().toList()).as(both).containsSubsequence(others);
    }
  }

  /** The lines that are not the entry's own. In brackets, or on a dash's line, more is shared. */
  private static List<String> linesOutside(String text, Node root, List<Object> path) {
    Node node = root;
    int first = 1;
    for (Object step : path) {
      if (!BlockEntry.isBlock(node)) {
        break;
      }
      List<BlockEntry> entries = BlockEntry.allOf(node, false);
      int index =
          step instanceof Integer item
              ? item
              : List.copyOf(((Mapping) node).byKey().keySet()).indexOf(step);
      BlockEntry entry = entries.get(index);
      boolean sharesLine = !text.substring(entry.start() - entry.indent(), entry.start()).isBlank();
      if (node != root
          && (sharesLine || entries.size() == 1)
          && step == path.get(path.size() - 1)) {
        break;
      }
      first = root.span().source().positionOf(entry.start()).line();
      node = entry.value();
    }
    List<String> lines = new ArrayList<>(text.lines().toList());
    int last = root.span().source().positionOf(node.span().end()).line();
    lines.subList(first - 1, Math.min(last, lines.size())).clear();
    lines.removeIf(String::isBlank);
    return lines;
  }

  private static List<String> comments(String text) {
    return Pattern.compile("# c[0-9]+").matcher(text).results().map(MatchResult::group).toList();
  }

  private static List<Object> somePath(Node root, Random random) {
    List<Object> path = new ArrayList<>();
    Node node = root;
    do {
      int index = random.nextInt(Matching.values(node).size());
      path.add(node instanceof Mapping ? Matching.keys(node).get(index).text() : index);
      node = Matching.values(node).get(index);
    } while (!(node instanceof Scalar) && random.nextInt(4) > 0);
    return path;
  }

  private static String text(Random random) {
    return random
        .ints(random.nextInt(5), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(Collectors.joining());
  }

  private static Object data(Random random, int depth) {
    int kind = random.nextInt(depth == 0 ? 5 : 9);
    if (kind < 5) {
      return kind == 0
          ? null
          : kind == 1 ? "x" + text(random) + "\ny" + text(random) : text(random);
    }
    Map<String, Object> map = new LinkedHashMap<>();
    for (int left = random.nextInt(4); left > 0; left--) {
      map.put(random.nextInt(6) == 0 ? "type" : text(random), data(random, depth - 1));
    }
    return kind < 7 ? map : new ArrayList<>(map.values());
  }

  /** Writes files without the writer under test. No two keys, values or comments are alike. */
  private static final class Author {
    private final Random random;
    private final int step;
    private int count;

    Author(Random random) {
      this.random = random;
      step = 2 + random.nextInt(3);
    }

    String file() {
      return block(true, 0, 3);
    }

    private String block(boolean map, int indent, int depth) {
      StringBuilder lines = new StringBuilder();
      String margin = " ".repeat(indent);
      for (int left = 1 + random.nextInt(3); left > 0; left--) {
        lines.append(random.nextInt(6) == 0 ? "\n" : "");
        lines.append(random.nextInt(4) == 0 ? margin + "# c" + count++ + "\n" : "");
        lines
            .append(margin)
            .append(map ? "k" + count++ + ":" : "-")
            .append(value(map, indent, depth));
      }
      return lines.toString();
    }

    private String value(boolean inMap, int indent, int depth) {
      String end = (random.nextInt(4) == 0 ? "  # c" + count++ : "") + "\n";
      String deeper = " ".repeat(indent + step);
      return switch (random.nextInt(depth == 0 ? 7 : 13)) {
        case 0 -> inMap ? end : " v" + count++ + end;
        case 1 -> " |" + end + deeper + "v" + count++ + "\n\n" + deeper + "v" + count++ + "\n";
        case 2 -> " v" + count++ + "\n" + deeper + "v" + count++ + end;
        case 3, 4, 5, 6 -> " " + flow(depth == 0 ? 0 : 2, deeper) + end;
        case 7 -> end + block(false, inMap ? indent : indent + step, depth - 1);
        case 8 -> end + block(false, indent + step, depth - 1);
        default ->
            inMap || random.nextBoolean()
                ? end + block(true, indent + step, depth - 1)
                : " " + block(true, indent + 2, depth - 1).stripLeading();
      };
    }

    private String flow(int depth, String margin) {
      int kind = random.nextInt(depth == 0 ? 3 : 6);
      if (kind < 3) {
        return List.of("v%d", "'v%d it''s'", "\"v%d\\n\"").get(kind).formatted(count++);
      }
      boolean lines = random.nextInt(3) == 0;
      StringBuilder text = new StringBuilder(kind == 3 ? "[" : "{");
      for (int left = 1 + random.nextInt(3); left > 0; left--) {
        text.append(kind == 3 ? "" : "k" + count++ + ": ").append(flow(depth - 1, margin));
        text.append(left > 1 ? "," : "");
        text.append(lines ? (random.nextBoolean() ? " # c" + count++ : "") + "\n" + margin : " ");
      }
      return text.append(kind == 3 ? "]" : "}").toString();
    }
  }
}
