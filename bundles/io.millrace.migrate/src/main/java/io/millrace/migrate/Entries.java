package io.millrace.migrate;

import io.millrace.support.text.Template;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys of a component, or of a setting with keys of its own, in the order they are set. */
public final class Entries {
  private final Map<String, Object> values = new LinkedHashMap<>();

  /** Sets a value in which macros count. Null, and a list or map of nothing, set nothing. */
  public Entries set(String key, @Nullable Object value) {
    Object plain = value instanceof Entries keys ? keys.values : value;
    boolean hollow =
        (plain instanceof Map<?, ?> map && map.isEmpty())
            || (plain instanceof List<?> list && list.isEmpty());
    if (plain != null && !hollow) {
      values.put(key, plain);
    }
    return this;
  }

  /** Sets a text that stays as it is, even where it looks like a macro. */
  public Entries text(String key, @Nullable String text) {
    return set(key, text == null ? null : Template.escape(text));
  }

  public Entries texts(String key, List<String> texts) {
    return set(key, texts.stream().map(Template::escape).toList());
  }

  /** Sets a switch that is off unless set. */
  public Entries when(boolean on, String key) {
    return set(key, on ? true : null);
  }

  public Map<String, Object> toMap() {
    return values;
  }
}
