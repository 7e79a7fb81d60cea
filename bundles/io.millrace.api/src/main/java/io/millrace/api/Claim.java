package io.millrace.api;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Marks what a run stages in a place that has no locks. The token goes into the names and tells of
 * the machine and the process, so that a later run can remove what a killed one left.
 */
public final class Claim implements AutoCloseable {
  /** A regular expression for a token, without a group. */
  public static final String TOKEN = "\\p{XDigit}+-\\d{1,18}-\\p{XDigit}+";

  private static final String MACHINE = machine();
  private static final long PROCESS = ProcessHandle.current().pid();
  private static final Set<String> OPEN = ConcurrentHashMap.newKeySet();

  /** Whether a process on another machine lives cannot be known. */
  private static final Duration LONGEST_RUN = Duration.ofDays(7);

  private final String token =
      MACHINE + "-" + PROCESS + "-" + Long.toHexString(ThreadLocalRandom.current().nextLong());

  public Claim() {
    OPEN.add(token);
  }

  public String token() {
    return token;
  }

  /**
   * Whether a token's claim has been closed, or its process has ended.
   *
   * @param modified when the thing that bears it last changed
   */
  public static boolean hasLapsed(String token, Instant modified) {
    String[] parts = token.split("-", -1);
    if (!parts[0].equals(MACHINE)) {
      return modified.plus(LONGEST_RUN).isBefore(Instant.now());
    }
    long process = Long.parseLong(parts[1]);
    return process == PROCESS ? !OPEN.contains(token) : ProcessHandle.of(process).isEmpty();
  }

  /** Containers may share a host name, but then not their process numbers. */
  private static String machine() {
    String host = ManagementFactory.getRuntimeMXBean().getName().replaceFirst("^\\d+", "");
    try {
      host += Files.readSymbolicLink(Path.of("/proc/self/ns/pid"));
    } catch (IOException notLinux) {
      host += File.separator;
    }
    return Integer.toHexString(host.hashCode());
  }

  /** Leaves whatever still bears the token to later runs. */
  @Override
  public void close() {
    OPEN.remove(token);
  }
}
