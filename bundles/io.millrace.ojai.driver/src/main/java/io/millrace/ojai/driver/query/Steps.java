package io.millrace.ojai.driver.query;

import io.millrace.ojai.driver.document.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ojai.FieldPath;
import org.ojai.FieldSegment;

/** A field path as its names and array indexes. Unlike in {@link FieldPath}, letter case counts. */
record Steps(List<Object> steps) {
  /** The index of {@code a[]}, which stands for any element. */
  static final int ANY = -1;

  static final Steps ID = new Steps(List.of(Keys.ID));

  static Steps of(String path) {
    return path.equals(Keys.ID) ? ID : of(FieldPath.parseFrom(path));
  }

  static Steps of(FieldPath path) {
    List<Object> steps = new ArrayList<>();
    for (FieldSegment segment : path) {
      if (segment.isNamed()) {
        steps.add(segment.getNameSegment().getName());
      } else {
        steps.add(segment.getIndexSegment().getIndex());
      }
    }
    return new Steps(steps);
  }

  /** Whether the path leads to a value that passes the test. */
  boolean anyMatch(@Nullable Object tree, Predicate<@Nullable Object> test) {
    return anyMatch(tree, 0, test);
  }

  private boolean anyMatch(@Nullable Object tree, int at, Predicate<@Nullable Object> test) {
    if (at == steps.size()) {
      return test.test(tree);
    }
    if (!(steps.get(at) instanceof Integer index)) {
      return tree instanceof Map<?, ?> fields
          && fields.containsKey(steps.get(at))
          && anyMatch(fields.get(steps.get(at)), at + 1, test);
    }
    if (!(tree instanceof List<?> items)) {
      // As in MapR-DB, a[] takes a lone value for an array of one.
      return index == ANY && anyMatch(tree, at + 1, test);
    }
    if (index != ANY) {
      return index < items.size() && anyMatch(items.get(index), at + 1, test);
    }
    for (Object item : items) {
      if (anyMatch(item, at + 1, test)) {
        return true;
      }
    }
    return false;
  }

  /** The first value that the path leads to, or null. */
  @Nullable Object valueIn(Object tree) {
    List<@Nullable Object> found = new ArrayList<>(1);
    return anyMatch(tree, found::add) ? found.get(0) : null;
  }
}
