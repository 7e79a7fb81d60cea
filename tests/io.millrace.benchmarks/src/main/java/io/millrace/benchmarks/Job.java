package io.millrace.benchmarks;

import java.util.function.Supplier;

/**
 * A job, and the way in which it is started.
 *
 * @param text asked for before each run
 * @param heap empty for the JVM's default
 * @param edited whether compiling it is timed too
 */
record Job(Launcher launcher, Supplier<String> text, String heap, boolean edited) implements Work {
  Job via(Launcher other) {
    return new Job(other, text, heap, edited);
  }

  @Override
  public Work prepare() throws Exception {
    return launcher.prepare(text.get(), heap, edited);
  }

  @Override
  public void run() throws Exception {
    prepare().run();
  }
}
