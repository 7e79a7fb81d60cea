package io.millrace.ojai.driver.query;

import io.millrace.ojai.driver.document.TaggedJson;
import io.millrace.ojai.driver.document.Trees;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ojai.FieldPath;
import org.ojai.store.QueryCondition;

/** The driver's {@link QueryCondition}. It builds the tree of the condition's JSON form. */
public final class Condition extends ConditionOverloads {
  private final List<Object> root = new ArrayList<>();
  private final Deque<List<Object>> openBlocks = new ArrayDeque<>();
  private boolean built;
  private volatile @Nullable Predicate<@Nullable Object> filter;

  /** The test of a document's tree. One of this driver's conditions is turned into it only once. */
  public static Predicate<@Nullable Object> filterOf(QueryCondition condition) {
    if (!(condition instanceof Condition own)) {
      return Filters.of(treeOf(condition));
    }
    Predicate<@Nullable Object> known = own.filter;
    if (known == null) {
      known = Filters.of(treeOf(own));
      own.filter = known;
    }
    return known;
  }

  /** Takes a condition of any driver. */
  static Map<String, @Nullable Object> treeOf(QueryCondition condition) {
    if (condition instanceof Condition own) {
      if (!own.built) {
        throw new IllegalArgumentException("the condition is not built; call build() on it");
      }
      return own.asTree();
    }
    return TaggedJson.parse(condition.asJsonString());
  }

  private Map<String, @Nullable Object> asTree() {
    if (root.isEmpty()) {
      return Map.of();
    }
    return root.size() == 1 ? Trees.fields(root.get(0)) : Trees.single("$and", root);
  }

  private List<Object> block() {
    if (built) {
      throw new IllegalStateException("the condition is built, and cannot change");
    }
    return openBlocks.isEmpty() ? root : openBlocks.element();
  }

  @Override
  QueryCondition add(String operator, Object operand) {
    Map<String, @Nullable Object> test = Trees.single(operator, operand);
    // A bad path or pattern fails here, not when the query runs.
    Filters.of(test);
    block().add(test);
    return this;
  }

  private QueryCondition open(String operator, Function<List<Object>, Object> operand) {
    List<Object> parts = new ArrayList<>();
    add(operator, operand.apply(parts));
    openBlocks.push(parts);
    return this;
  }

  @Override
  public QueryCondition and() {
    return open("$and", parts -> parts);
  }

  @Override
  public QueryCondition or() {
    return open("$or", parts -> parts);
  }

  @Override
  public QueryCondition elementAnd(String path) {
    return open("$elementAnd", parts -> Map.of(path, parts));
  }

  @Override
  public QueryCondition elementAnd(FieldPath path) {
    return elementAnd(path.asPathString());
  }

  @Override
  public QueryCondition close() {
    if (openBlocks.poll() == null) {
      throw new IllegalStateException("no block is open");
    }
    return this;
  }

  @Override
  public QueryCondition condition(QueryCondition other) {
    block().add(treeOf(other));
    return this;
  }

  @Override
  public QueryCondition build() {
    openBlocks.clear();
    built = true;
    return this;
  }

  @Override
  public boolean isBuilt() {
    return built;
  }

  @Override
  public boolean isEmpty() {
    return root.isEmpty();
  }

  @Override
  public String asJsonString() {
    return TaggedJson.format(asTree());
  }

  @Override
  public String toString() {
    return asJsonString();
  }
}
