package io.millrace.benchmarks;

/**
 * Workloads on one subject. A class named {@code FilesSuite} in this package is the suite "files".
 */
interface Suite {
  void run(Bench bench) throws Exception;
}
