package io.millrace.runtime.state;

import static java.util.Objects.requireNonNull;

import io.millrace.api.JobException;
import io.millrace.api.data.ValueException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;

/** Says in a user's words what went wrong. */
public final class Failures {
  private Failures() {}

  public static String describe(Throwable failure) {
    String message = failure.getMessage();
    if (failure instanceof JobException || failure instanceof ValueException) {
      return String.valueOf(message);
    }
    if (failure instanceof UncheckedIOException wrapper) {
      return describe(requireNonNull(wrapper.getCause()));
    }
    if (failure instanceof NoSuchFileException missing) {
      return missing.getFile() + " does not exist";
    }
    if (failure instanceof AccessDeniedException denied) {
      return "permission denied for " + denied.getFile();
    }
    if (failure instanceof FileAlreadyExistsException existing) {
      return existing.getFile() + " exists already";
    }
    if (failure instanceof InvalidPathException || failure instanceof IOException) {
      return message == null ? failure.getClass().getSimpleName() : message;
    }
    if (failure instanceof OutOfMemoryError) {
      return "the Java heap of "
          + (Runtime.getRuntime().maxMemory() >> 20)
          + " MB is full; raise it with JAVA_TOOL_OPTIONS=-Xmx..., or lower --threads or --memory";
    }
    if (failure instanceof NoClassDefFoundError || failure instanceof ClassNotFoundException) {
      return "a library is missing (class "
          + String.valueOf(message).replace('/', '.')
          + "); add its jar with --lib JAR, or export the job with build --with NAME";
    }
    if (failure instanceof ExceptionInInitializerError && failure.getCause() != null) {
      return describe(failure.getCause());
    }
    return failure.getClass().getSimpleName()
        + (message == null ? "" : ": " + message)
        + " (--debug shows where)";
  }

  public static String stackTrace(Throwable failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    return trace.toString().stripTrailing();
  }
}
