package io.millrace.runtime.job;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds the lists and maps of generated settings, which keep their order and may hold null. The
 * job's check has settled their types, and inferring them again would slow the compiler badly.
 */
@SuppressWarnings("unchecked")
public final class Literals {
  private Literals() {}

  public static <T> List<T> list(@Nullable Object... items) {
    return (List<T>) Collections.unmodifiableList(Arrays.asList(items));
  }

  public static <T> Map<String, T> map(Object... keysAndValues) {
    Map<String, T> map = new LinkedHashMap<>();
    for (int index = 0; index < keysAndValues.length; index += 2) {
      map.put((String) keysAndValues[index], (T) keysAndValues[index + 1]);
    }
    return Collections.unmodifiableMap(map);
  }

  /** Joins the parts of what was too long for one method. */
  public static @Nullable Object[] join(@Nullable Object[]... parts) {
    List<@Nullable Object> items = new ArrayList<>();
    for (@Nullable Object[] part : parts) {
      Collections.addAll(items, part);
    }
    return items.toArray();
  }
}
