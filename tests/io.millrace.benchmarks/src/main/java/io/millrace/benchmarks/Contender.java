package io.millrace.benchmarks;

/**
 * One side of a comparison.
 *
 * @param before runs untimed ahead of each run, for instance to empty a table
 * @param check runs untimed after the last run, and throws if the result is wrong
 */
record Contender(String name, Work timed, Work before, Work check) {
  Contender(String name, Work timed) {
    this(name, timed, Work.NOTHING, Work.NOTHING);
  }

  Contender before(Work work) {
    return new Contender(name, timed, work, check);
  }

  Contender check(Work work) {
    return new Contender(name, timed, before, work);
  }

  Contender timing(Work work) {
    return new Contender(name, work, before, check);
  }

  double seconds() throws Exception {
    before.run();
    Work prepared = timed.prepare();
    long start = System.nanoTime();
    prepared.run();
    return (System.nanoTime() - start) / 1e9;
  }
}
