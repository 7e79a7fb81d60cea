package io.millrace.benchmarks;

/** Something that a benchmark times, or does around what it times. */
interface Work {
  Work NOTHING = () -> {};

  void run() throws Exception;

  /** Does what must not be timed, such as compiling a job, and returns the rest. */
  default Work prepare() throws Exception {
    return this;
  }
}
