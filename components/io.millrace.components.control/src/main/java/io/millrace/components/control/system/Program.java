package io.millrace.components.control.system;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A running program, with a thread for each of its streams so that none blocks another. */
final class Program {
  private static final int LONGEST_LINE = 1 << 16;

  /** What it left running may keep its streams open for good. */
  private static final long MILLIS_TO_DRAIN = 2000;

  private final SystemCommand.Settings settings;
  private final RunContext context;
  private final Process process;
  private final Capture output;
  private final Capture errors;
  private final List<Thread> readers = new ArrayList<>();
  private final ByteArrayOutputStream errorLine = new ByteArrayOutputStream();
  private final AtomicInteger busyReaders = new AtomicInteger();
  private volatile String lastError = "";
  private volatile @Nullable Exception failure;

  private interface Receiver {
    void take(byte[] buffer, int count) throws IOException;
  }

  private Program(SystemCommand.Settings settings, RunContext context, Process process) {
    this.settings = settings;
    this.context = context;
    this.process = process;
    output = new Capture("output", settings.output(), settings.encoding());
    errors = new Capture("errorOutput", settings.errorOutput(), settings.encoding());
  }

  static Program start(SystemCommand.Settings settings, RunContext context) {
    for (String argument : settings.command()) {
      if (context.control().holdsSecret(argument)) {
        throw new JobException(
            "an argument holds a secret, which every user of the machine could see; pass it in 'environment' or 'input'");
      }
    }
    Path folder = context.path(requireNonNullElse(settings.directory(), "."));
    if (!Files.isDirectory(folder)) {
      throw new JobException("there is no folder " + settings.directory() + " to run in");
    }
    ProcessBuilder builder = new ProcessBuilder(settings.command()).directory(folder.toFile());
    builder.environment().putAll(settings.environment());
    try {
      Program program = new Program(settings, context, builder.start());
      program.connect();
      return program;
    } catch (IOException e) {
      String name = settings.command().get(0);
      String reason =
          String.valueOf(requireNonNullElse(e.getCause(), e).getMessage())
              .replaceFirst("^error=\\d+, ", "");
      String advice =
          name.contains(" ") ? "; give the program and each argument as an item of a list" : "";
      throw new JobException("cannot run '" + name + "': " + reason + advice, e);
    }
  }

  private void connect() {
    readers.add(inThread(() -> read(process.getInputStream(), this::takeOutput)));
    readers.add(inThread(() -> read(process.getErrorStream(), this::takeErrors)));
    inThread(
        () -> {
          try (OutputStream in = process.getOutputStream()) {
            in.write(requireNonNullElse(settings.input(), "").getBytes(settings.encoding()));
          } catch (IOException closed) {
            // A program need not read its input.
          }
        });
  }

  private Thread inThread(Runnable work) {
    Thread thread = new Thread(work, "millrace-" + context.componentId());
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  private void read(InputStream stream, Receiver receiver) {
    byte[] buffer = new byte[1 << 13];
    try (stream) {
      for (int count = stream.read(buffer); count >= 0; count = stream.read(buffer)) {
        busyReaders.incrementAndGet();
        receiver.take(buffer, count);
        busyReaders.decrementAndGet();
      }
    } catch (IOException | RuntimeException e) {
      failure = e;
      end();
    }
  }

  private static boolean prints(SystemCommand.Destination destination) {
    return destination == SystemCommand.Destination.PRINT
        || destination == SystemCommand.Destination.BOTH;
  }

  private void takeOutput(byte[] buffer, int count) throws IOException {
    output.add(buffer, count);
    if (prints(settings.output())) {
      context.standardOutput().write(buffer, 0, count);
      context.standardOutput().flush();
    }
  }

  /** Goes by lines, so that the run can mask its secrets in them. */
  private synchronized void takeErrors(byte[] buffer, int count) {
    errors.add(buffer, count);
    for (int at = 0; at < count; at++) {
      errorLine.write(buffer[at]);
      if (buffer[at] == '\n' || errorLine.size() == LONGEST_LINE) {
        endErrorLine();
      }
    }
  }

  private synchronized void endErrorLine() {
    String line = errorLine.toString(settings.encoding()).stripTrailing();
    if (errorLine.size() > 0 && prints(settings.errorOutput())) {
      context.control().print(line);
    }
    errorLine.reset();
    if (!line.isEmpty()) {
      lastError = line;
    }
  }

  /** Waits for the program's end and for what it wrote. If that fails, the program is ended. */
  void await() throws Exception {
    Double timeout = settings.timeout();
    try {
      if (timeout == null) {
        process.waitFor();
      } else if (!process.waitFor(Math.round(timeout * 1000), TimeUnit.MILLISECONDS)) {
        throw new JobException(
            settings.command().get(0) + " did not end within " + timeout + " seconds");
      }
    } finally {
      end();
    }
    for (Thread reader : readers) {
      do {
        reader.join(MILLIS_TO_DRAIN);
      } while (reader.isAlive() && busyReaders.get() > 0 && failure == null);
    }
    endErrorLine();
    Exception failed = failure;
    if (failed != null) {
      throw failed;
    }
  }

  private void end() {
    if (process.isAlive()) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.toHandle().destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }

  int exitValue() {
    return process.exitValue();
  }

  Capture output() {
    return output;
  }

  Capture errors() {
    return errors;
  }

  /** The last line that it wrote on standard error, if any. */
  String lastError() {
    return lastError;
  }
}
