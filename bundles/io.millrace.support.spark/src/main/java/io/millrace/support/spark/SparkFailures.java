package io.millrace.support.spark;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says in a line what one of Spark's exceptions says in a page. */
public final class SparkFailures {
  private static final Pattern DETAIL =
      Pattern.compile("(?s)\\s*(SQLSTATE: |\\n\\s*at |\\n+== |\\nJVM stacktrace|;\\n).*");

  /** YARN's diagnostics are the end of a log, in which the last cause tells the most. */
  private static final Pattern CONTAINER =
      Pattern.compile("(?s)(Application [^\\n]*)\\n.*\\nCaused by: ([^\\n]*).*");

  private SparkFailures() {}

  public static JobException of(String what, Throwable failure) {
    Throwable telling = failure;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof JobException own) {
        return own;
      }
      // Spark's own conditions start with their name in brackets, and are written for users.
      if (cause.getMessage() != null && !String.valueOf(telling.getMessage()).startsWith("[")) {
        telling = cause;
      }
    }
    String whole = requireNonNullElse(telling.getMessage(), telling.toString());
    Matcher container = CONTAINER.matcher(whole);
    String message =
        container.matches()
            ? container.group(1) + ": " + container.group(2)
            : DETAIL.matcher(whole).replaceFirst("");
    if (message.startsWith("Another instance of Derby")) {
      message =
          "another process is using the embedded catalog; wait for it, or give the connection a metastore";
    }
    return new JobException(what + ": " + message.replaceAll("\\s+", " "), failure);
  }
}
