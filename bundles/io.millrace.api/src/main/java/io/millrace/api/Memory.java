package io.millrace.api;

/** One holder's account with the job's memory budget. It may be shared between threads. */
public interface Memory extends AutoCloseable {
  /** The whole budget, in bytes. */
  long budget();

  /** The bytes on this account. */
  long reserved();

  /**
   * Takes more bytes if the budget has them. If not, the holder should spill and release. Every
   * account is granted a few megabytes whatever the others hold, so that each can make progress.
   */
  boolean tryReserve(long bytes);

  /** Takes more bytes even beyond the budget, for what is already on the heap. */
  void reserve(long bytes);

  void release(long bytes);

  /** Releases everything. */
  @Override
  void close();
}
