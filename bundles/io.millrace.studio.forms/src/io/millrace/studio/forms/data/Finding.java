package io.millrace.studio.forms.data;

import io.millrace.model.Position;
import io.millrace.model.Problem;
import io.millrace.model.yaml.Mapping;
import io.millrace.model.yaml.Node;
import io.millrace.model.yaml.Pair;
import io.millrace.model.yaml.Sequence;
import io.millrace.model.yaml.YamlFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A problem, by the keys and list indexes that lead to it rather than by its line.
 *
 * @param path empty if the problem lies in another file
 */
public record Finding(List<Object> path, String message) {
  private static final Pattern MISSING_KEY = Pattern.compile("^'[^']*' needs '(\\w+)'$");
  private static final Comparator<Position> ORDER =
      Comparator.comparingInt(Position::line).thenComparingInt(Position::column);

  public static Finding of(YamlFile file, Problem problem) {
    Position position = problem.position();
    if (!position.file().equals(file.source().file())) {
      return new Finding(
          List.of(),
          position.file().getFileName() + ", line " + position.line() + ": " + problem.message());
    }
    List<Object> path = new ArrayList<>();
    Node node = file.root();
    while (node != null && !node.span().alias()) {
      node = descend(node, position, path);
    }
    Matcher missing = MISSING_KEY.matcher(problem.message());
    if (missing.matches()) {
      path.add(missing.group(1));
      return new Finding(path, "This needs a value.");
    }
    return new Finding(path, problem.message());
  }

  /** Adds the step to the last child that starts at or before the position, and returns that. */
  private static @Nullable Node descend(Node node, Position position, List<Object> path) {
    Object step = null;
    Node child = null;
    if (node instanceof Mapping mapping) {
      for (Pair pair : mapping.pairs()) {
        if (ORDER.compare(pair.key().position(), position) <= 0) {
          step = pair.name();
          child = pair.value();
        }
      }
    } else if (node instanceof Sequence list) {
      for (int index = 0; index < list.items().size(); index++) {
        if (ORDER.compare(list.items().get(index).position(), position) <= 0) {
          step = index;
          child = list.items().get(index);
        }
      }
    }
    if (step != null) {
      path.add(step);
    }
    return child;
  }

  public boolean isWithin(List<Object> outer) {
    return path.size() >= outer.size() && path.subList(0, outer.size()).equals(outer);
  }
}
