package io.millrace.api;

import io.millrace.api.data.Batch;
import java.io.Closeable;
import java.io.IOException;

/**
 * Batches of one schema in a temporary file that only this user can read. Safe for many threads.
 */
public interface Spill extends Closeable {
  /** Appends a batch, and returns its number, counted from 0. */
  int write(Batch batch) throws IOException;

  /** How many batches have been written. */
  int size();

  /** Reads one batch back. */
  Batch read(int number) throws IOException;
}
