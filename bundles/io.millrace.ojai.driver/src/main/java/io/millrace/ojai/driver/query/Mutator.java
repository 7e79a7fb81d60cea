package io.millrace.ojai.driver.query;

import static java.util.Objects.requireNonNull;

import io.millrace.ojai.driver.document.Keys;
import io.millrace.ojai.driver.document.Ordering;
import io.millrace.ojai.driver.document.Trees;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.store.DocumentMutation;
import org.ojai.store.MutationOp;
import org.ojai.store.exceptions.IllegalMutationException;

/** Applies a mutation to a document's tree. */
public final class Mutator {
  /** Stands for the value of a field that is not there, which differs from null. */
  private static final Object ABSENT = new Object();

  private final MutationOp operation;
  private final List<Object> steps;

  private Mutator(MutationOp operation) {
    this.operation = operation;
    steps = Steps.of(operation.getFieldPath()).steps();
  }

  /** Throws {@link IllegalMutationException}, and the tree is then half changed. */
  public static void apply(DocumentMutation mutation, Map<String, @Nullable Object> document) {
    for (MutationOp operation : mutation) {
      Mutator mutator = new Mutator(operation);
      if (mutator.steps.get(0).equals(Keys.ID)) {
        throw mutator.refusal("an _id cannot change");
      }
      if (mutator.steps.contains(Steps.ANY)) {
        throw mutator.refusal("an array element needs its index");
      }
      if (operation.getType() == MutationOp.Type.DELETE) {
        mutator.delete(document);
      } else {
        mutator.changed(document, 0);
      }
    }
  }

  private void delete(Map<String, @Nullable Object> document) {
    Object parent = new Steps(steps.subList(0, steps.size() - 1)).valueIn(document);
    Object last = steps.get(steps.size() - 1);
    if (parent instanceof Map<?, ?> fields) {
      fields.remove(last);
    } else if (parent instanceof List<?> items
        && last instanceof Integer index
        && index < items.size()) {
      items.remove((int) index);
    }
  }

  /** Returns what takes the place of the value that the first steps lead to. */
  private @Nullable Object changed(@Nullable Object current, int at) {
    if (at == steps.size()) {
      return combined(current, Trees.copyOf(operation.getOpValue()));
    }
    if (steps.get(at) instanceof Integer index) {
      List<@Nullable Object> items = Trees.items(container(current, new ArrayList<>()));
      Object item = changed(index < items.size() ? items.get(index) : ABSENT, at + 1);
      items.addAll(Collections.nCopies(Math.max(0, index + 1 - items.size()), null));
      items.set(index, item);
      return items;
    }
    Map<String, @Nullable Object> fields = Trees.fields(container(current, new LinkedHashMap<>()));
    String name = (String) steps.get(at);
    fields.put(name, changed(fields.getOrDefault(name, ABSENT), at + 1));
    return fields;
  }

  private Object container(@Nullable Object current, Object empty) {
    if (current != null && current.getClass() == empty.getClass()) {
      return current;
    }
    if (current == ABSENT || operation.getType() == MutationOp.Type.SET_OR_REPLACE) {
      return empty;
    }
    throw refusal("the path leads through a " + Trees.typeOf(current));
  }

  private @Nullable Object combined(@Nullable Object current, @Nullable Object operand) {
    MutationOp.Type type = operation.getType();
    if (current == ABSENT || type == MutationOp.Type.SET_OR_REPLACE) {
      return operand;
    }
    if (type == MutationOp.Type.INCREMENT
        && current instanceof Number number
        && operand instanceof Number step) {
      return sum(number, step);
    }
    if (Trees.typeOf(current) != Trees.typeOf(operand)) {
      throw refusal("the field is a " + Trees.typeOf(current) + ", not a " + Trees.typeOf(operand));
    }
    return switch (type) {
      case APPEND -> appended(requireNonNull(current), requireNonNull(operand));
      case MERGE -> merged(current, operand);
      case SET, SET_OR_REPLACE, INCREMENT, DELETE -> operand;
    };
  }

  private static Object appended(Object current, Object more) {
    if (current instanceof ByteBuffer head && more instanceof ByteBuffer tail) {
      return ByteBuffer.allocate(head.remaining() + tail.remaining()).put(head).put(tail).flip();
    }
    if (current instanceof String text) {
      return text + more;
    }
    Trees.items(current).addAll(Trees.items(more));
    return current;
  }

  private static @Nullable Object merged(@Nullable Object current, @Nullable Object more) {
    if (!(current instanceof Map<?, ?> && more instanceof Map<?, ?>)) {
      return more;
    }
    Map<String, @Nullable Object> fields = Trees.fields(current);
    Trees.fields(more).forEach((name, value) -> fields.put(name, merged(fields.get(name), value)));
    return fields;
  }

  /** The field keeps its type. OJAI prescribes that a whole one drops the sum's fraction. */
  private Object sum(Number number, Number step) {
    if (number instanceof Double) {
      return number.doubleValue() + step.doubleValue();
    }
    if (number instanceof Float) {
      return (float) (number.doubleValue() + step.doubleValue());
    }
    if (!Ordering.isFinite(step)) {
      throw refusal("a " + Trees.typeOf(number) + " cannot hold " + step);
    }
    BigDecimal sum = Ordering.decimalOf(number).add(Ordering.decimalOf(step));
    try {
      return switch (Trees.typeOf(number)) {
        case BYTE -> sum.toBigInteger().byteValueExact();
        case SHORT -> sum.toBigInteger().shortValueExact();
        case INT -> sum.toBigInteger().intValueExact();
        case LONG -> sum.toBigInteger().longValueExact();
        default -> sum;
      };
    } catch (ArithmeticException e) {
      throw refusal("a " + Trees.typeOf(number) + " cannot hold " + sum);
    }
  }

  private IllegalMutationException refusal(String reason) {
    return new IllegalMutationException(
        operation.getType()
            + " of "
            + operation.getFieldPath().asPathString()
            + " failed: "
            + reason);
  }
}
