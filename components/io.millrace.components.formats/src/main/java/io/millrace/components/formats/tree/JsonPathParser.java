package io.millrace.components.formats.tree;

import io.millrace.components.formats.tree.Step.Axis;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads JSONPath, where a path may also start with a name, or with {@code ../} to go up. */
final class JsonPathParser extends PathParser {
  private static final Pattern NAME = Pattern.compile("[^.\\[\\]()]+");
  private static final Pattern NAME_IN_CONDITION = Pattern.compile("[^.\\[\\]() =!<>&|]+");
  private static final Pattern PLACE = Pattern.compile("-?[0-9]{1,9}");
  private static final Pattern START = Pattern.compile("[$@](?![\\p{L}\\p{N}_])");
  private static final Step ANY = Step.of(Axis.CHILD, null);

  JsonPathParser(String text) {
    super(text);
  }

  @Override
  boolean hasEscapes() {
    return true;
  }

  @Override
  TreePath path(boolean inCondition) {
    String start = take(START);
    int ups = start == null ? ups() : start.equals("$") ? TreePath.TOP : 0;
    List<Step> steps = new ArrayList<>();
    if (start == null && at < text.length() && !text.startsWith("[", at)) {
      steps.add(named(inCondition));
    }
    while (true) {
      if (take(".length()")) {
        steps.add(ANY);
        return new TreePath(ups, List.copyOf(steps), TreePath.Result.COUNT);
      } else if (take("[")) {
        steps.add(bracketed());
        expect("]");
      } else if (take(".")) {
        if (take(".")) {
          steps.add(Step.DESCEND);
        }
        if (!text.startsWith("[", at)) {
          steps.add(named(inCondition));
        }
      } else {
        return new TreePath(ups, List.copyOf(steps), TreePath.Result.VALUE);
      }
    }
  }

  private Step named(boolean inCondition) {
    String name = take(inCondition ? NAME_IN_CONDITION : NAME);
    if (name == null) {
      throw mistake("a name");
    }
    return name.equals("*") ? ANY : Step.of(Axis.CHILD, name);
  }

  private Step bracketed() {
    String name = quoted();
    if (name != null || take("*")) {
      return Step.of(Axis.CHILD, name);
    }
    if (take("?")) {
      return ANY.with(new Step.Condition(condition()));
    }
    String from = take(PLACE);
    if (take(":")) {
      String to = take(PLACE);
      return ANY.with(
          new Step.Range(
              from == null ? 0 : Integer.parseInt(from),
              to == null ? Integer.MAX_VALUE : Integer.parseInt(to)));
    }
    if (from == null) {
      throw mistake("*, a number, a name in quotes or a ?condition");
    }
    return ANY.with(Step.Range.at(Integer.parseInt(from)));
  }
}
