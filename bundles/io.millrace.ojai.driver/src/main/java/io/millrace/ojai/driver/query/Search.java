package io.millrace.ojai.driver.query;

import io.millrace.ojai.driver.document.PackedDocument;
import io.millrace.ojai.driver.document.TaggedJson;
import io.millrace.ojai.driver.document.Trees;
import io.millrace.ojai.driver.spi.Storage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.FieldPath;
import org.ojai.Value;
import org.ojai.store.Query;
import org.ojai.store.QueryCondition;
import org.ojai.store.QueryResult;
import org.ojai.store.SortOrder;

/** The driver's {@link Query}. */
public final class Search implements Query {
  /** Writes show at once, so there is nothing that a query could have to wait for. */
  public static final String WRITES_CONTEXT = "{}";

  private final List<String> selected = new ArrayList<>();
  private final Projection projection = new Projection();
  private final List<Map<String, @Nullable Object>> conditions = new ArrayList<>();
  private final Map<String, SortOrder> order = new LinkedHashMap<>();
  private final Map<String, @Nullable Object> options = new HashMap<>();
  private Predicate<@Nullable Object> filter = document -> true;
  private long offset;
  private long limit = Long.MAX_VALUE;
  private long timeoutMillis = Long.MAX_VALUE;
  private boolean built;

  /** Takes a query of any driver. */
  public static Search of(Query query) {
    return query instanceof Search search ? search : parse(query.asJsonString());
  }

  public static Search parse(String json) {
    Search search = new Search();
    TaggedJson.parse(json).forEach(search::addClause);
    return search;
  }

  private void addClause(String clause, @Nullable Object operand) {
    for (Object part :
        operand instanceof List<?> parts ? parts : Collections.singletonList(operand)) {
      if (clause.equals(SELECT) && part instanceof String path) {
        select(path);
      } else if (clause.equals(WHERE) && part instanceof Map<?, ?> condition) {
        addCondition(Trees.fields(condition));
      } else if (clause.equals(ORDERBY) && part instanceof String path) {
        orderBy(path, SortOrder.ASC);
      } else if (clause.equals(ORDERBY) && part instanceof Map<?, ?> paths) {
        paths.forEach((path, direction) -> orderBy((String) path, String.valueOf(direction)));
      } else if (clause.equals(OFFSET) && part instanceof Number count) {
        offset(Long.parseLong(count.toString()));
      } else if (clause.equals(LIMIT) && part instanceof Number count) {
        limit(Long.parseLong(count.toString()));
      } else {
        throw new IllegalArgumentException(
            "a query cannot hold " + TaggedJson.format(Trees.single(clause, operand)));
      }
    }
  }

  public Predicate<@Nullable Object> filter() {
    return filter;
  }

  public Map<String, @Nullable Object> project(Map<String, @Nullable Object> document) {
    return projection.of(document);
  }

  public QueryResult run(Storage storage, String table) {
    Results.Plan plan =
        new Results.Plan(
            conditions.isEmpty() ? null : filter,
            new LinkedHashMap<>(order),
            projection,
            projection.keepsAll() && Objects.equals(options.get(PackedDocument.QUERY_OPTION), true),
            offset,
            limit,
            timeoutMillis);
    return new Results(new KeyRange(conditions).scan(storage, table), plan, asTree());
  }

  private void checkOpen() {
    if (built) {
      throw new IllegalStateException("the query is built, and cannot change");
    }
  }

  private long count(String what, long count) {
    checkOpen();
    if (count < 0) {
      throw new IllegalArgumentException("a query's " + what + " cannot be negative");
    }
    return count;
  }

  private Search addCondition(Map<String, @Nullable Object> condition) {
    checkOpen();
    filter = filter.and(Filters.of(condition));
    conditions.add(condition);
    return this;
  }

  @Override
  public Search setOption(String name, @Nullable Object value) {
    checkOpen();
    options.put(name, value);
    return this;
  }

  @Override
  public @Nullable Object getOption(String name) {
    return options.get(name);
  }

  @Override
  public Search setOptions(Document values) {
    for (Map.Entry<String, Value> option : values) {
      setOption(option.getKey(), option.getValue().getObject());
    }
    return this;
  }

  @Override
  public Search setTimeout(long millis) {
    timeoutMillis = count("timeout", millis);
    return this;
  }

  /** There are no indexes that could lag, so a query sees every flushed write anyway. */
  @Override
  public Search waitForTrackedWrites(String writesContext) {
    checkOpen();
    checkWritesContext(writesContext);
    return this;
  }

  public static void checkWritesContext(String writesContext) {
    if (!writesContext.equals(WRITES_CONTEXT)) {
      throw new IllegalArgumentException("this driver did not make that writes context");
    }
  }

  @Override
  public Search select(String... paths) {
    for (String path : paths) {
      select(FieldPath.parseFrom(path));
    }
    return this;
  }

  @Override
  public Search select(FieldPath... paths) {
    checkOpen();
    for (FieldPath path : paths) {
      projection.add(Steps.of(path));
      selected.add(path.asPathString());
    }
    return this;
  }

  @Override
  public Search where(String json) {
    return addCondition(TaggedJson.parse(json));
  }

  @Override
  public Search where(QueryCondition condition) {
    return addCondition(Condition.treeOf(condition));
  }

  @Override
  public Search orderBy(String... paths) {
    for (String path : paths) {
      orderBy(path, SortOrder.ASC);
    }
    return this;
  }

  @Override
  public Search orderBy(FieldPath... paths) {
    for (FieldPath path : paths) {
      orderBy(path, SortOrder.ASC);
    }
    return this;
  }

  @Override
  public Search orderBy(String path, String direction) {
    return orderBy(path, SortOrder.valueOf(direction.toUpperCase(Locale.ROOT)));
  }

  @Override
  public Search orderBy(String path, SortOrder direction) {
    checkOpen();
    if (Steps.of(path).steps().contains(Steps.ANY)) {
      throw new IllegalArgumentException("cannot order by " + path + ", which has many values");
    }
    if (order.putIfAbsent(path, direction) != null) {
      throw new IllegalArgumentException("the query is ordered by " + path + " already");
    }
    return this;
  }

  @Override
  public Search orderBy(FieldPath path, SortOrder direction) {
    return orderBy(path.asPathString(), direction);
  }

  @Override
  public Search offset(long count) {
    offset = count("offset", count);
    return this;
  }

  @Override
  public Search limit(long count) {
    limit = count("limit", count);
    return this;
  }

  @Override
  public Search build() {
    built = true;
    return this;
  }

  @Override
  public boolean isBuilt() {
    return built;
  }

  @Override
  public boolean isEmpty() {
    return asTree().isEmpty();
  }

  private Map<String, @Nullable Object> asTree() {
    Map<String, @Nullable Object> tree = new LinkedHashMap<>();
    if (!selected.isEmpty()) {
      tree.put(SELECT, selected);
    }
    if (!conditions.isEmpty()) {
      tree.put(WHERE, conditions.size() == 1 ? conditions.get(0) : Map.of("$and", conditions));
    }
    if (!order.isEmpty()) {
      List<Object> keys = new ArrayList<>();
      order.forEach(
          (path, direction) -> keys.add(Map.of(path, direction.name().toLowerCase(Locale.ROOT))));
      tree.put(ORDERBY, keys);
    }
    if (offset > 0) {
      tree.put(OFFSET, offset);
    }
    if (limit < Long.MAX_VALUE) {
      tree.put(LIMIT, limit);
    }
    return tree;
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
