package io.millrace.components.ojai;

import io.millrace.api.data.Kind;
import org.ojai.Value;

/** The kinds of column whose longs Millrace's driver stores as they are. */
final class StoredAsIs {
  /** No type of OJAI has this code. */
  static final byte NONE = -1;

  private StoredAsIs() {}

  static byte typeCode(Kind kind) {
    return switch (kind) {
      case BOOLEAN -> Value.TYPE_CODE_BOOLEAN;
      case SHORT -> Value.TYPE_CODE_SHORT;
      case INT -> Value.TYPE_CODE_INT;
      case LONG -> Value.TYPE_CODE_LONG;
      case DATE -> Value.TYPE_CODE_DATE;
      default -> NONE;
    };
  }
}
