package io.millrace.ojai.driver.query;

import io.millrace.ojai.driver.document.Keys;
import io.millrace.ojai.driver.document.Trees;
import io.millrace.ojai.driver.spi.Scan;
import io.millrace.ojai.driver.spi.Storage;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys outside which no document can meet some conditions. Null leaves an end open. */
final class KeyRange {
  private byte @Nullable [] first;
  private byte @Nullable [] last;

  KeyRange(List<?> conditions) {
    narrowByAll(conditions);
  }

  Scan scan(Storage storage, String table) {
    return storage.scan(table, first, last);
  }

  private void narrowByAll(List<?> conditions) {
    for (Object condition : conditions) {
      Trees.fields(condition).forEach(this::narrow);
    }
  }

  private void narrow(String operator, @Nullable Object operand) {
    if (operator.equals("$and") && operand instanceof List<?> conditions) {
      narrowByAll(conditions);
    } else if (operand instanceof Map<?, ?> fields) {
      Object id = fields.get(Keys.ID);
      switch (operator) {
        case "$eq" -> narrowTo(id, id);
        case "$ge", "$gt" -> narrowTo(id, null);
        case "$le", "$lt" -> narrowTo(null, id);
        default -> {
          if (operator.equals("$between") && id instanceof List<?> ends) {
            narrowTo(ends.get(0), ends.get(1));
          }
        }
      }
    }
  }

  private void narrowTo(@Nullable Object lowId, @Nullable Object highId) {
    byte[] low = keyOf(lowId);
    byte[] high = keyOf(highId);
    if (low != null && (first == null || Arrays.compareUnsigned(low, first) > 0)) {
      first = low;
    }
    if (high != null && (last == null || Arrays.compareUnsigned(high, last) < 0)) {
      last = high;
    }
  }

  private static byte @Nullable [] keyOf(@Nullable Object id) {
    boolean valid =
        (id instanceof String text && !text.isEmpty())
            || (id instanceof ByteBuffer bytes && bytes.hasRemaining());
    return valid ? Keys.of(id) : null;
  }
}
