package io.millrace.review;

import io.millrace.api.settings.Secret;
import io.millrace.model.check.CheckedJob;
import io.millrace.model.check.SecretFinder;
import io.millrace.runtime.state.Secrets;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps the secrets that a job spells out from what is shown of it. */
public final class Redactor {
  private final Secrets secrets = new Secrets();

  public Redactor(CheckedJob... jobs) {
    for (CheckedJob job : jobs) {
      job.secrets().forEach(secret -> secrets.add(secret.value().reveal()));
    }
  }

  public String text(String text) {
    boolean hasUrl = text.contains("://") || text.contains("jdbc:");
    return secrets.mask(
        hasUrl ? SecretFinder.replacePasswords(text, password -> Secret.MASK) : text);
  }

  /** Spells a value of a {@link JobTree}. */
  public String value(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> entry.getKey() + ": " + value(entry.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    if (value instanceof List<?> list) {
      return list.stream().map(this::value).collect(Collectors.joining(", ", "[", "]"));
    }
    return "".equals(value) ? "\"\"" : text(String.valueOf(value));
  }

  /** Text for one line of a terminal, which none of its characters can steer. */
  public static String oneLine(String text) {
    StringBuilder line = new StringBuilder();
    for (char next : text.replaceAll("\\s*\\R\\s*", " ").strip().toCharArray()) {
      line.append(Character.isISOControl(next) ? "\\x%02x".formatted((int) next) : next);
    }
    return line.toString();
  }
}
