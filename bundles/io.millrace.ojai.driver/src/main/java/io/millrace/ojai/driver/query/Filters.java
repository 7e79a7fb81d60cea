package io.millrace.ojai.driver.query;

import io.millrace.ojai.driver.document.Ordering;
import io.millrace.ojai.driver.document.TaggedJson;
import io.millrace.ojai.driver.document.Trees;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.ojai.Value;

/** Turns a condition, in the shape of OJAI's JSON syntax, into a test of a document's tree. */
final class Filters {
  /** Inside {@code $elementAnd}, the path of the element itself. */
  private static final String ELEMENT = "$";

  private Filters() {}

  /** Throws {@link IllegalArgumentException} if the condition is malformed. */
  static Predicate<@Nullable Object> of(Map<String, @Nullable Object> condition) {
    List<Predicate<@Nullable Object>> parts = new ArrayList<>();
    condition.forEach((operator, operand) -> parts.add(of(operator, operand)));
    return all(parts);
  }

  private static Predicate<@Nullable Object> of(String operator, @Nullable Object operand) {
    return switch (operator) {
      case "$and" -> all(each(operator, operand));
      case "$or" -> any(each(operator, operand));
      case "$exists" -> at(text(operator, operand), value -> true);
      case "$notexists" -> of("$exists", operand).negate();
      case "$ne" -> onFields("$eq", operand, true);
      case "$notin" -> onFields("$in", operand, true);
      case "$nottypeof" -> onFields("$typeof", operand, true);
      default -> onFields(operator, operand, false);
    };
  }

  private static Predicate<@Nullable Object> onFields(
      String operator, @Nullable Object operand, boolean negated) {
    if (!(operand instanceof Map<?, ?> fields) || fields.isEmpty()) {
      throw new IllegalArgumentException(
          "a condition looks like {\"$eq\": {\"field\": value}}, not "
              + TaggedJson.format(Trees.single(operator, operand)));
    }
    List<Predicate<@Nullable Object>> parts = new ArrayList<>();
    for (Map.Entry<?, ?> field : fields.entrySet()) {
      Predicate<@Nullable Object> part =
          at((String) field.getKey(), test(operator, field.getValue()));
      parts.add(negated ? part.negate() : part);
    }
    return all(parts);
  }

  private static Predicate<@Nullable Object> at(String path, Predicate<@Nullable Object> test) {
    if (path.equals(ELEMENT)) {
      return test;
    }
    Steps steps = Steps.of(path);
    return tree -> steps.anyMatch(tree, test);
  }

  private static Predicate<@Nullable Object> test(String operator, @Nullable Object reference) {
    return switch (operator) {
      case "$eq" -> comparison(reference, order -> order == 0);
      case "$lt" -> comparison(reference, order -> order < 0);
      case "$le" -> comparison(reference, order -> order <= 0);
      case "$gt" -> comparison(reference, order -> order > 0);
      case "$ge" -> comparison(reference, order -> order >= 0);
      case "$between" -> between(list(operator, reference));
      case "$in" -> among(list(operator, reference));
      case "$typeof" -> ofType(reference);
      case "$matches" -> matching(Pattern.compile(text(operator, reference)), true);
      case "$notmatches" -> matching(Pattern.compile(text(operator, reference)), false);
      case "$like" -> matching(like(reference), true);
      case "$notlike" -> matching(like(reference), false);
      case "$sizeof" -> ofSize(reference);
      case "$elementAnd" -> all(each(operator, reference));
      default -> throw new IllegalArgumentException("'" + operator + "' is not an OJAI operator");
    };
  }

  private static Predicate<@Nullable Object> comparison(
      @Nullable Object reference, IntPredicate wanted) {
    return value ->
        Ordering.areComparable(value, reference) && wanted.test(Ordering.compare(value, reference));
  }

  private static Predicate<@Nullable Object> between(List<?> ends) {
    if (ends.size() != 2) {
      throw new IllegalArgumentException("$between takes a list of two values");
    }
    return test("$ge", ends.get(0)).and(test("$le", ends.get(1)));
  }

  private static Predicate<@Nullable Object> among(List<?> values) {
    Set<@Nullable Object> set = new TreeSet<>(Ordering::compare);
    set.addAll(values);
    return set::contains;
  }

  private static Predicate<@Nullable Object> ofType(@Nullable Object nameOrCode) {
    String wanted = String.valueOf(nameOrCode);
    for (Value.Type type : Value.Type.values()) {
      if (type.name().equalsIgnoreCase(wanted) || String.valueOf(type.getCode()).equals(wanted)) {
        return value -> Trees.typeOf(value) == type;
      }
    }
    throw new IllegalArgumentException(
        "'" + wanted + "' is not one of the types " + Arrays.toString(Value.Type.values()));
  }

  private static Predicate<@Nullable Object> matching(Pattern pattern, boolean wanted) {
    return value -> value instanceof String text && pattern.matcher(text).matches() == wanted;
  }

  /** Takes an SQL pattern, or a list of the pattern and its escape character. */
  private static Pattern like(@Nullable Object operand) {
    List<?> parts =
        operand instanceof List<?> pair && pair.size() == 2 ? pair : Arrays.asList(operand, "");
    String like = text("$like", parts.get(0));
    String escape = text("$like", parts.get(1));
    StringBuilder regex = new StringBuilder();
    boolean escaped = false;
    for (int codePoint : like.codePoints().toArray()) {
      String character = Character.toString(codePoint);
      if (!escaped && character.equals(escape)) {
        escaped = true;
        continue;
      }
      if (!escaped && (codePoint == '%' || codePoint == '_')) {
        regex.append(codePoint == '%' ? ".*" : ".");
      } else {
        regex.append(Pattern.quote(character));
      }
      escaped = false;
    }
    if (escaped) {
      throw new IllegalArgumentException("the pattern '" + like + "' ends in its escape character");
    }
    return Pattern.compile(regex.toString(), Pattern.DOTALL);
  }

  private static Predicate<@Nullable Object> ofSize(@Nullable Object operand) {
    if (!(operand instanceof Map<?, ?> comparisons) || comparisons.isEmpty()) {
      throw new IllegalArgumentException("$sizeof takes a comparison such as {\"$eq\": 2}");
    }
    List<Predicate<@Nullable Object>> parts = new ArrayList<>();
    comparisons.forEach(
        (operator, size) -> parts.add(of((String) operator, Trees.single(ELEMENT, size))));
    Predicate<@Nullable Object> test = all(parts);
    return value -> {
      int size = sizeOf(value);
      return size >= 0 && test.test(size);
    };
  }

  private static int sizeOf(@Nullable Object value) {
    if (value instanceof String text) {
      return text.codePointCount(0, text.length());
    } else if (value instanceof ByteBuffer bytes) {
      return bytes.remaining();
    } else if (value instanceof Map<?, ?> fields) {
      return fields.size();
    }
    return value instanceof List<?> items ? items.size() : -1;
  }

  private static List<Predicate<@Nullable Object>> each(String operator, @Nullable Object operand) {
    List<Predicate<@Nullable Object>> parts = new ArrayList<>();
    for (Object part : list(operator, operand)) {
      if (!(part instanceof Map<?, ?> condition)) {
        throw new IllegalArgumentException(operator + " takes a list of conditions");
      }
      parts.add(of(Trees.fields(condition)));
    }
    return parts;
  }

  private static Predicate<@Nullable Object> all(List<Predicate<@Nullable Object>> parts) {
    return parts.size() == 1 ? parts.get(0) : tree -> !anyGives(false, parts, tree);
  }

  private static Predicate<@Nullable Object> any(List<Predicate<@Nullable Object>> parts) {
    return tree -> anyGives(true, parts, tree);
  }

  private static boolean anyGives(
      boolean answer, List<Predicate<@Nullable Object>> parts, @Nullable Object tree) {
    for (Predicate<@Nullable Object> part : parts) {
      if (part.test(tree) == answer) {
        return true;
      }
    }
    return false;
  }

  private static List<?> list(String operator, @Nullable Object operand) {
    if (operand instanceof List<?> items) {
      return items;
    }
    throw new IllegalArgumentException(
        operator + " takes a list, not " + TaggedJson.format(operand));
  }

  private static String text(String operator, @Nullable Object operand) {
    if (operand instanceof String text) {
      return text;
    }
    throw new IllegalArgumentException(
        operator + " takes a string, not " + TaggedJson.format(operand));
  }
}
