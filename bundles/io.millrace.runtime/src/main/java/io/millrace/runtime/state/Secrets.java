package io.millrace.runtime.state;

import io.millrace.api.data.ValueException;
import io.millrace.api.settings.Secret;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;

/** The texts that no message of a run may show. */
public final class Secrets {
  /** Those that all runs hide, since static fields may hold them. */
  public static final Secrets OF_PROCESS = new Secrets();

  /** A shorter secret is hidden only as a whole word, or it would blot out every message. */
  private static final int SHORTEST_HIDDEN_ANYWHERE = 4;

  private final List<String> longestFirst = new CopyOnWriteArrayList<>();

  public synchronized void add(String secret) {
    if (secret.isEmpty() || longestFirst.contains(secret)) {
      return;
    }
    int index = 0;
    while (index < longestFirst.size() && longestFirst.get(index).length() > secret.length()) {
      index++;
    }
    longestFirst.add(index, secret);
  }

  public String mask(String text) {
    return OF_PROCESS.maskOwn(maskOwn(text));
  }

  private String maskOwn(String text) {
    String masked = text;
    for (String secret : longestFirst) {
      if (secret.length() >= SHORTEST_HIDDEN_ANYWHERE) {
        masked = masked.replace(secret, Secret.MASK);
        // Messages cut long values short.
        String quoted = ValueException.quote(secret);
        masked = masked.replace(quoted, "'" + Secret.MASK + "'");
      } else if (masked.contains(secret)) {
        masked = masked.replaceAll("(?<!\\w)" + Pattern.quote(secret) + "(?!\\w)", Secret.MASK);
      }
    }
    return masked;
  }
}
