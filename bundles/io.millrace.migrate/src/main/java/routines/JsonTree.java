package routines;

import io.millrace.api.Pure;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds what tWriteJSONField draws as a tree. Unlike the JDK's, these keep order and nulls. */
@Pure
public final class JsonTree {
  private JsonTree() {}

  /** Takes a key, its value, the next key, and so on. */
  public static Map<String, @Nullable Object> object(@Nullable Object... keysAndValues) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    for (int index = 0; index < keysAndValues.length; index += 2) {
      object.put(String.valueOf(keysAndValues[index]), keysAndValues[index + 1]);
    }
    return object;
  }

  public static List<@Nullable Object> array(@Nullable Object... items) {
    return Arrays.asList(items);
  }
}
