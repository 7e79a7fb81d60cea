package io.millrace.testkit.faults;

import java.io.IOException;
import java.util.List;
import java.util.Random;

/** Where a drill's target lives: a folder, or a part of a server. */
public interface Place extends AutoCloseable {
  /** What {@code <PLACE>} stands for in a target's components. It may use {@code ${port}}. */
  String address();

  /** The files and tables here that are no part of the target. */
  List<String> leftovers() throws Exception;

  /** Of the names in the temporary folder, those that the last run should have removed. */
  default List<String> leftoversAmong(List<String> temporary) {
    return temporary;
  }

  /** The server's port, if a relay can stand in front of it, and else 0. */
  default int port() {
    return 0;
  }

  /** With a port: how many of a run's last bytes are close to the commit, as a first guess. */
  default long bytesCloseToTheCommit(long bytesOfARun) {
    return 500;
  }

  /** What a JVM needs to run a job that writes here. */
  default List<String> javaOptions() {
    return List.of();
  }

  /** Without a port: the size to which a run's files may grow before the disk counts as full. */
  default long fileLimit(Random random) {
    throw new UnsupportedOperationException("it is no folder");
  }

  /** Makes the server's writes fail from now on. */
  default void fillDisk() throws Exception {
    throw new UnsupportedOperationException("it has no server");
  }

  default void freeDisk() throws Exception {
    throw new UnsupportedOperationException("it has no server");
  }

  /** Ends the server without warning, and returns once it serves again. */
  default void restart(Random random) throws Exception {
    throw new UnsupportedOperationException("it has no server");
  }

  @Override
  default void close() throws IOException {}
}
