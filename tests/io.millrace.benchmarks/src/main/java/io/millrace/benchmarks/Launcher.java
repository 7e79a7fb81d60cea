package io.millrace.benchmarks;

/** One of the ways in which users start a job. */
interface Launcher {
  /** Returns what runs a job to its end. Unless the job is {@code edited}, it is compiled ahead. */
  Work prepare(String job, String heap, boolean edited) throws Exception;

  /** Whether a job's first run leaves something behind that makes later ones faster. */
  default boolean learns() {
    return false;
  }
}
