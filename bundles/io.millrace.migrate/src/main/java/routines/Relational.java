package routines;

import io.millrace.api.Pure;
import org.jspecify.annotations.Nullable;

/** Talend's tests. */
@Pure
@SuppressWarnings("checkstyle:MethodName")
public final class Relational {
  private Relational() {}

  public static boolean ISNULL(@Nullable Object value) {
    return value == null;
  }

  public static boolean NOT(boolean condition) {
    return !condition;
  }

  /** Returns 1 for null, and otherwise 0. */
  public static int isNull(@Nullable Object value) {
    return value == null ? 1 : 0;
  }
}
