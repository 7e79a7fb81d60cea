package io.millrace.benchmarks;

/** Something that a benchmark times, or does around what it times. */
interface Work {
  Work NOTHING = () -> {};

  void run() throws Exception;
}
