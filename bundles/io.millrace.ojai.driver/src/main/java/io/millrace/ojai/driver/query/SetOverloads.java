package io.millrace.ojai.driver.query;

import static org.ojai.store.MutationOp.Type.SET;
import static org.ojai.store.MutationOp.Type.SET_OR_REPLACE;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ojai.Document;
import org.ojai.FieldPath;
import org.ojai.Value;
import org.ojai.store.DocumentMutation;
import org.ojai.store.MutationOp;
import org.ojai.types.ODate;
import org.ojai.types.OInterval;
import org.ojai.types.OTime;
import org.ojai.types.OTimestamp;

/** The many spellings of a mutation's two ways to set a field. */
abstract class SetOverloads implements DocumentMutation {
  abstract DocumentMutation add(MutationOp.Type type, FieldPath path, @Nullable Object value);

  @Override
  public DocumentMutation setNull(String path) {
    return add(SET, FieldPath.parseFrom(path), null);
  }

  @Override
  public DocumentMutation setNull(FieldPath path) {
    return add(SET, path, null);
  }

  @Override
  public DocumentMutation set(String path, Value value) {
    return add(SET, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation set(FieldPath path, Value value) {
    return add(SET, path, value);
  }

  @Override
  public DocumentMutation set(String path, boolean value) {
    return add(SET, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation set(FieldPath path, boolean value) {
    return add(SET, path, value);
  }

  @Override
  public DocumentMutation set(String path, String value) {
    return add(SET, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation set(FieldPath path, String value) {
    return add(SET, path, value);
  }

  @Override
  public DocumentMutation set(String path, byte value) {
    return add(SET, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation set(FieldPath path, byte value) {
    return add(SET, path, value);
  }

  @Override
  public DocumentMutation set(String path, short value) {
    return add(SET, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation set(FieldPath path, short value) {
    return add(SET, path, value);
  }

  @Override
  public DocumentMutation set(String path, int value) {
    return add(SET, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation set(FieldPath path, int value) {
    return add(SET, path, value);
  }

  @Override
  public DocumentMutation set(String path, long value) {
    return add(SET, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation set(FieldPath path, long value) {
    return add(SET, path, value);
  }

  @Override
  public DocumentMutation set(String path, float value) {
    return add(SET, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation set(FieldPath path, float value) {
    return add(SET, path, value);
  }

  @Override
  public DocumentMutation set(String path, double value) {
    return add(SET, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation set(FieldPath path, double value) {
    return add(SET, path, value);
  }

  @Override
  public DocumentMutation set(String path, BigDecimal value) {
    return add(SET, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation set(FieldPath path, BigDecimal value) {
    return add(SET, path, value);
  }

  @Override
  public DocumentMutation set(String path, ODate value) {
    return add(SET, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation set(FieldPath path, ODate value) {
    return add(SET, path, value);
  }

  @Override
  public DocumentMutation set(String path, OTime value) {
    return add(SET, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation set(FieldPath path, OTime value) {
    return add(SET, path, value);
  }

  @Override
  public DocumentMutation set(String path, OTimestamp value) {
    return add(SET, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation set(FieldPath path, OTimestamp value) {
    return add(SET, path, value);
  }

  @Override
  public DocumentMutation set(String path, OInterval value) {
    return add(SET, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation set(FieldPath path, OInterval value) {
    return add(SET, path, value);
  }

  @Override
  public DocumentMutation set(String path, ByteBuffer value) {
    return add(SET, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation set(FieldPath path, ByteBuffer value) {
    return add(SET, path, value);
  }

  @Override
  public DocumentMutation set(String path, List<?> value) {
    return add(SET, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation set(FieldPath path, List<?> value) {
    return add(SET, path, value);
  }

  @Override
  public DocumentMutation set(String path, Map<String, ?> value) {
    return add(SET, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation set(FieldPath path, Map<String, ?> value) {
    return add(SET, path, value);
  }

  @Override
  public DocumentMutation set(String path, Document value) {
    return add(SET, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation set(FieldPath path, Document value) {
    return add(SET, path, value);
  }

  @Override
  public DocumentMutation setOrReplaceNull(String path) {
    return add(SET_OR_REPLACE, FieldPath.parseFrom(path), null);
  }

  @Override
  public DocumentMutation setOrReplaceNull(FieldPath path) {
    return add(SET_OR_REPLACE, path, null);
  }

  @Override
  public DocumentMutation setOrReplace(String path, Value value) {
    return add(SET_OR_REPLACE, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation setOrReplace(FieldPath path, Value value) {
    return add(SET_OR_REPLACE, path, value);
  }

  @Override
  public DocumentMutation setOrReplace(String path, boolean value) {
    return add(SET_OR_REPLACE, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation setOrReplace(FieldPath path, boolean value) {
    return add(SET_OR_REPLACE, path, value);
  }

  @Override
  public DocumentMutation setOrReplace(String path, String value) {
    return add(SET_OR_REPLACE, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation setOrReplace(FieldPath path, String value) {
    return add(SET_OR_REPLACE, path, value);
  }

  @Override
  public DocumentMutation setOrReplace(String path, byte value) {
    return add(SET_OR_REPLACE, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation setOrReplace(FieldPath path, byte value) {
    return add(SET_OR_REPLACE, path, value);
  }

  @Override
  public DocumentMutation setOrReplace(String path, short value) {
    return add(SET_OR_REPLACE, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation setOrReplace(FieldPath path, short value) {
    return add(SET_OR_REPLACE, path, value);
  }

  @Override
  public DocumentMutation setOrReplace(String path, int value) {
    return add(SET_OR_REPLACE, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation setOrReplace(FieldPath path, int value) {
    return add(SET_OR_REPLACE, path, value);
  }

  @Override
  public DocumentMutation setOrReplace(String path, long value) {
    return add(SET_OR_REPLACE, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation setOrReplace(FieldPath path, long value) {
    return add(SET_OR_REPLACE, path, value);
  }

  @Override
  public DocumentMutation setOrReplace(String path, float value) {
    return add(SET_OR_REPLACE, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation setOrReplace(FieldPath path, float value) {
    return add(SET_OR_REPLACE, path, value);
  }

  @Override
  public DocumentMutation setOrReplace(String path, double value) {
    return add(SET_OR_REPLACE, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation setOrReplace(FieldPath path, double value) {
    return add(SET_OR_REPLACE, path, value);
  }

  @Override
  public DocumentMutation setOrReplace(String path, BigDecimal value) {
    return add(SET_OR_REPLACE, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation setOrReplace(FieldPath path, BigDecimal value) {
    return add(SET_OR_REPLACE, path, value);
  }

  @Override
  public DocumentMutation setOrReplace(String path, ODate value) {
    return add(SET_OR_REPLACE, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation setOrReplace(FieldPath path, ODate value) {
    return add(SET_OR_REPLACE, path, value);
  }

  @Override
  public DocumentMutation setOrReplace(String path, OTime value) {
    return add(SET_OR_REPLACE, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation setOrReplace(FieldPath path, OTime value) {
    return add(SET_OR_REPLACE, path, value);
  }

  @Override
  public DocumentMutation setOrReplace(String path, OTimestamp value) {
    return add(SET_OR_REPLACE, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation setOrReplace(FieldPath path, OTimestamp value) {
    return add(SET_OR_REPLACE, path, value);
  }

  @Override
  public DocumentMutation setOrReplace(String path, OInterval value) {
    return add(SET_OR_REPLACE, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation setOrReplace(FieldPath path, OInterval value) {
    return add(SET_OR_REPLACE, path, value);
  }

  @Override
  public DocumentMutation setOrReplace(String path, ByteBuffer value) {
    return add(SET_OR_REPLACE, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation setOrReplace(FieldPath path, ByteBuffer value) {
    return add(SET_OR_REPLACE, path, value);
  }

  @Override
  public DocumentMutation setOrReplace(String path, List<?> value) {
    return add(SET_OR_REPLACE, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation setOrReplace(FieldPath path, List<?> value) {
    return add(SET_OR_REPLACE, path, value);
  }

  @Override
  public DocumentMutation setOrReplace(String path, Map<String, ?> value) {
    return add(SET_OR_REPLACE, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation setOrReplace(FieldPath path, Map<String, ?> value) {
    return add(SET_OR_REPLACE, path, value);
  }

  @Override
  public DocumentMutation setOrReplace(String path, Document value) {
    return add(SET_OR_REPLACE, FieldPath.parseFrom(path), value);
  }

  @Override
  public DocumentMutation setOrReplace(FieldPath path, Document value) {
    return add(SET_OR_REPLACE, path, value);
  }
}
