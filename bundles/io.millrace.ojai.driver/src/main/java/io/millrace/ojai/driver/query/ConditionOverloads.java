package io.millrace.ojai.driver.query;

import io.millrace.ojai.driver.document.Trees;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.FieldPath;
import org.ojai.Value;
import org.ojai.store.QueryCondition;
import org.ojai.types.ODate;
import org.ojai.types.OInterval;
import org.ojai.types.OTime;
import org.ojai.types.OTimestamp;

/** The many spellings of a test of one field. */
abstract class ConditionOverloads implements QueryCondition {
  /** Adds {@code {operator: operand}} to the open block. */
  abstract QueryCondition add(String operator, Object operand);

  private QueryCondition test(String operator, String path, @Nullable Object reference) {
    return add(operator, Trees.single(path, Trees.copyOf(reference)));
  }

  private static Object escaped(String pattern, @Nullable Character escape) {
    return escape == null ? pattern : List.of(pattern, escape.toString());
  }

  @Override
  public QueryCondition exists(String path) {
    return add("$exists", path);
  }

  @Override
  public QueryCondition exists(FieldPath path) {
    return add("$exists", path.asPathString());
  }

  @Override
  public QueryCondition notExists(String path) {
    return add("$notexists", path);
  }

  @Override
  public QueryCondition notExists(FieldPath path) {
    return add("$notexists", path.asPathString());
  }

  @Override
  public QueryCondition in(String path, List<?> values) {
    return test("$in", path, values);
  }

  @Override
  public QueryCondition in(FieldPath path, List<?> values) {
    return test("$in", path.asPathString(), values);
  }

  @Override
  public QueryCondition notIn(String path, List<?> values) {
    return test("$notin", path, values);
  }

  @Override
  public QueryCondition notIn(FieldPath path, List<?> values) {
    return test("$notin", path.asPathString(), values);
  }

  @Override
  public QueryCondition typeOf(String path, Value.Type type) {
    return test("$typeof", path, type.getCode());
  }

  @Override
  public QueryCondition typeOf(FieldPath path, Value.Type type) {
    return test("$typeof", path.asPathString(), type.getCode());
  }

  @Override
  public QueryCondition notTypeOf(String path, Value.Type type) {
    return test("$nottypeof", path, type.getCode());
  }

  @Override
  public QueryCondition notTypeOf(FieldPath path, Value.Type type) {
    return test("$nottypeof", path.asPathString(), type.getCode());
  }

  @Override
  public QueryCondition matches(String path, String regex) {
    return test("$matches", path, regex);
  }

  @Override
  public QueryCondition matches(FieldPath path, String regex) {
    return test("$matches", path.asPathString(), regex);
  }

  @Override
  public QueryCondition notMatches(String path, String regex) {
    return test("$notmatches", path, regex);
  }

  @Override
  public QueryCondition notMatches(FieldPath path, String regex) {
    return test("$notmatches", path.asPathString(), regex);
  }

  @Override
  public QueryCondition like(String path, String pattern) {
    return test("$like", path, pattern);
  }

  @Override
  public QueryCondition like(FieldPath path, String pattern) {
    return test("$like", path.asPathString(), pattern);
  }

  @Override
  public QueryCondition like(String path, String pattern, @Nullable Character escape) {
    return test("$like", path, escaped(pattern, escape));
  }

  @Override
  public QueryCondition like(FieldPath path, String pattern, @Nullable Character escape) {
    return test("$like", path.asPathString(), escaped(pattern, escape));
  }

  @Override
  public QueryCondition notLike(String path, String pattern) {
    return test("$notlike", path, pattern);
  }

  @Override
  public QueryCondition notLike(FieldPath path, String pattern) {
    return test("$notlike", path.asPathString(), pattern);
  }

  @Override
  public QueryCondition notLike(String path, String pattern, @Nullable Character escape) {
    return test("$notlike", path, escaped(pattern, escape));
  }

  @Override
  public QueryCondition notLike(FieldPath path, String pattern, @Nullable Character escape) {
    return test("$notlike", path.asPathString(), escaped(pattern, escape));
  }

  @Override
  public QueryCondition is(String path, Op op, boolean value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public QueryCondition is(FieldPath path, Op op, boolean value) {
    return test(op.getTagName(), path.asPathString(), value);
  }

  @Override
  public QueryCondition is(String path, Op op, String value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public QueryCondition is(FieldPath path, Op op, String value) {
    return test(op.getTagName(), path.asPathString(), value);
  }

  @Override
  public QueryCondition is(String path, Op op, byte value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public QueryCondition is(FieldPath path, Op op, byte value) {
    return test(op.getTagName(), path.asPathString(), value);
  }

  @Override
  public QueryCondition is(String path, Op op, short value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public QueryCondition is(FieldPath path, Op op, short value) {
    return test(op.getTagName(), path.asPathString(), value);
  }

  @Override
  public QueryCondition is(String path, Op op, int value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public QueryCondition is(FieldPath path, Op op, int value) {
    return test(op.getTagName(), path.asPathString(), value);
  }

  @Override
  public QueryCondition is(String path, Op op, long value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public QueryCondition is(FieldPath path, Op op, long value) {
    return test(op.getTagName(), path.asPathString(), value);
  }

  @Override
  public QueryCondition is(String path, Op op, float value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public QueryCondition is(FieldPath path, Op op, float value) {
    return test(op.getTagName(), path.asPathString(), value);
  }

  @Override
  public QueryCondition is(String path, Op op, double value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public QueryCondition is(FieldPath path, Op op, double value) {
    return test(op.getTagName(), path.asPathString(), value);
  }

  @Override
  public QueryCondition is(String path, Op op, BigDecimal value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public QueryCondition is(FieldPath path, Op op, BigDecimal value) {
    return test(op.getTagName(), path.asPathString(), value);
  }

  @Override
  public QueryCondition is(String path, Op op, ODate value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public QueryCondition is(FieldPath path, Op op, ODate value) {
    return test(op.getTagName(), path.asPathString(), value);
  }

  @Override
  public QueryCondition is(String path, Op op, OTime value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public QueryCondition is(FieldPath path, Op op, OTime value) {
    return test(op.getTagName(), path.asPathString(), value);
  }

  @Override
  public QueryCondition is(String path, Op op, OTimestamp value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public QueryCondition is(FieldPath path, Op op, OTimestamp value) {
    return test(op.getTagName(), path.asPathString(), value);
  }

  @Override
  public QueryCondition is(String path, Op op, OInterval value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public QueryCondition is(FieldPath path, Op op, OInterval value) {
    return test(op.getTagName(), path.asPathString(), value);
  }

  @Override
  public QueryCondition is(String path, Op op, ByteBuffer value) {
    return test(op.getTagName(), path, value);
  }

  @Override
  public QueryCondition is(FieldPath path, Op op, ByteBuffer value) {
    return test(op.getTagName(), path.asPathString(), value);
  }

  @Override
  public QueryCondition equals(String path, Map<String, ?> value) {
    return test("$eq", path, value);
  }

  @Override
  public QueryCondition equals(FieldPath path, Map<String, ?> value) {
    return test("$eq", path.asPathString(), value);
  }

  @Override
  public QueryCondition equals(String path, List<?> value) {
    return test("$eq", path, value);
  }

  @Override
  public QueryCondition equals(FieldPath path, List<?> value) {
    return test("$eq", path.asPathString(), value);
  }

  @Override
  public QueryCondition notEquals(String path, Map<String, ?> value) {
    return test("$ne", path, value);
  }

  @Override
  public QueryCondition notEquals(FieldPath path, Map<String, ?> value) {
    return test("$ne", path.asPathString(), value);
  }

  @Override
  public QueryCondition notEquals(String path, List<?> value) {
    return test("$ne", path, value);
  }

  @Override
  public QueryCondition notEquals(FieldPath path, List<?> value) {
    return test("$ne", path.asPathString(), value);
  }

  @Override
  public QueryCondition sizeOf(String path, Op op, long size) {
    return test("$sizeof", path, Map.of(op.getTagName(), size));
  }

  @Override
  public QueryCondition sizeOf(FieldPath path, Op op, long size) {
    return test("$sizeof", path.asPathString(), Map.of(op.getTagName(), size));
  }
}
