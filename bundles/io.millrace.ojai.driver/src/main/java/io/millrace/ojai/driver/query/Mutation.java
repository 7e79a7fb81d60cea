package io.millrace.ojai.driver.query;

import static org.ojai.store.MutationOp.Type.APPEND;
import static org.ojai.store.MutationOp.Type.DELETE;
import static org.ojai.store.MutationOp.Type.INCREMENT;
import static org.ojai.store.MutationOp.Type.MERGE;

import io.millrace.ojai.driver.document.Ordering;
import io.millrace.ojai.driver.document.Trees;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.FieldPath;
import org.ojai.store.DocumentMutation;
import org.ojai.store.MutationOp;

/** The driver's {@link DocumentMutation}: a list of operations, which {@link Mutator} applies. */
public final class Mutation extends SetOverloads {
  private final List<MutationOp> operations = new ArrayList<>();

  @Override
  DocumentMutation add(MutationOp.Type type, FieldPath path, @Nullable Object value) {
    MutationOp operation = new MutationOp();
    operation.setType(type);
    operation.setFieldPath(path);
    operation.setOpValue(Trees.toValue(Trees.copyOf(value)));
    operations.add(operation);
    return this;
  }

  /** The least whole number of a type has no negative in that type. */
  private DocumentMutation subtract(FieldPath path, Number amount, Number negated) {
    boolean wrapped = amount.doubleValue() < 0 && negated.doubleValue() < 0;
    return add(INCREMENT, path, wrapped ? Ordering.decimalOf(amount).negate() : negated);
  }

  @Override
  public Iterator<MutationOp> iterator() {
    return Collections.unmodifiableList(operations).iterator();
  }

  @Override
  public boolean isEmpty() {
    return operations.isEmpty();
  }

  @Override
  public DocumentMutation empty() {
    operations.clear();
    return this;
  }

  @Override
  public DocumentMutation append(String path, List<?> value) {
    return add(APPEND, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation append(FieldPath path, List<?> value) {
    return add(APPEND, path, value);
  }

  @Override
  public DocumentMutation append(String path, String value) {
    return add(APPEND, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation append(FieldPath path, String value) {
    return add(APPEND, path, value);
  }

  @Override
  public DocumentMutation append(String path, ByteBuffer value) {
    return add(APPEND, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation append(FieldPath path, ByteBuffer value) {
    return add(APPEND, path, value);
  }

  @Override
  public DocumentMutation append(String path, byte[] value) {
    return add(APPEND, FieldPath.parseFrom(path), ByteBuffer.wrap(value));
  }

  @Override
  public DocumentMutation append(FieldPath path, byte[] value) {
    return add(APPEND, path, ByteBuffer.wrap(value));
  }

  @Override
  public DocumentMutation append(String path, byte[] value, int offset, int length) {
    return add(APPEND, FieldPath.parseFrom(path), ByteBuffer.wrap(value, offset, length));
  }

  @Override
  public DocumentMutation append(FieldPath path, byte[] value, int offset, int length) {
    return add(APPEND, path, ByteBuffer.wrap(value, offset, length));
  }

  @Override
  public DocumentMutation merge(String path, Document value) {
    return add(MERGE, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation merge(FieldPath path, Document value) {
    return add(MERGE, path, value);
  }

  @Override
  public DocumentMutation merge(String path, Map<String, Object> value) {
    return add(MERGE, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation merge(FieldPath path, Map<String, Object> value) {
    return add(MERGE, path, value);
  }

  @Override
  public DocumentMutation increment(String path, byte amount) {
    return add(INCREMENT, FieldPath.parseFrom(path), amount);
  }

  @Override
  public DocumentMutation increment(FieldPath path, byte amount) {
    return add(INCREMENT, path, amount);
  }

  @Override
  public DocumentMutation increment(String path, short amount) {
    return add(INCREMENT, FieldPath.parseFrom(path), amount);
  }

  @Override
  public DocumentMutation increment(FieldPath path, short amount) {
    return add(INCREMENT, path, amount);
  }

  @Override
  public DocumentMutation increment(String path, int amount) {
    return add(INCREMENT, FieldPath.parseFrom(path), amount);
  }

  @Override
  public DocumentMutation increment(FieldPath path, int amount) {
    return add(INCREMENT, path, amount);
  }

  @Override
  public DocumentMutation increment(String path, long amount) {
    return add(INCREMENT, FieldPath.parseFrom(path), amount);
  }

  @Override
  public DocumentMutation increment(FieldPath path, long amount) {
    return add(INCREMENT, path, amount);
  }

  @Override
  public DocumentMutation increment(String path, float amount) {
    return add(INCREMENT, FieldPath.parseFrom(path), amount);
  }

  @Override
  public DocumentMutation increment(FieldPath path, float amount) {
    return add(INCREMENT, path, amount);
  }

  @Override
  public DocumentMutation increment(String path, double amount) {
    return add(INCREMENT, FieldPath.parseFrom(path), amount);
  }

  @Override
  public DocumentMutation increment(FieldPath path, double amount) {
    return add(INCREMENT, path, amount);
  }

  @Override
  public DocumentMutation increment(String path, BigDecimal amount) {
    return add(INCREMENT, FieldPath.parseFrom(path), amount);
  }

  @Override
  public DocumentMutation increment(FieldPath path, BigDecimal amount) {
    return add(INCREMENT, path, amount);
  }

  @Override
  public DocumentMutation decrement(String path, byte amount) {
    return subtract(FieldPath.parseFrom(path), amount, (byte) -amount);
  }

  @Override
  public DocumentMutation decrement(FieldPath path, byte amount) {
    return subtract(path, amount, (byte) -amount);
  }

  @Override
  public DocumentMutation decrement(String path, short amount) {
    return subtract(FieldPath.parseFrom(path), amount, (short) -amount);
  }

  @Override
  public DocumentMutation decrement(FieldPath path, short amount) {
    return subtract(path, amount, (short) -amount);
  }

  @Override
  public DocumentMutation decrement(String path, int amount) {
    return subtract(FieldPath.parseFrom(path), amount, -amount);
  }

  @Override
  public DocumentMutation decrement(FieldPath path, int amount) {
    return subtract(path, amount, -amount);
  }

  @Override
  public DocumentMutation decrement(String path, long amount) {
    return subtract(FieldPath.parseFrom(path), amount, -amount);
  }

  @Override
  public DocumentMutation decrement(FieldPath path, long amount) {
    return subtract(path, amount, -amount);
  }

  @Override
  public DocumentMutation decrement(String path, float amount) {
    return subtract(FieldPath.parseFrom(path), amount, -amount);
  }

  @Override
  public DocumentMutation decrement(FieldPath path, float amount) {
    return subtract(path, amount, -amount);
  }

  @Override
  public DocumentMutation decrement(String path, double amount) {
    return subtract(FieldPath.parseFrom(path), amount, -amount);
  }

  @Override
  public DocumentMutation decrement(FieldPath path, double amount) {
    return subtract(path, amount, -amount);
  }

  @Override
  public DocumentMutation decrement(String path, BigDecimal amount) {
    return subtract(FieldPath.parseFrom(path), amount, amount.negate());
  }

  @Override
  public DocumentMutation decrement(FieldPath path, BigDecimal amount) {
    return subtract(path, amount, amount.negate());
  }

  @Override
  public DocumentMutation delete(String path) {
    return add(DELETE, FieldPath.parseFrom(path), null);
  }

  @Override
  public DocumentMutation delete(FieldPath path) {
    return add(DELETE, path, null);
  }
}
