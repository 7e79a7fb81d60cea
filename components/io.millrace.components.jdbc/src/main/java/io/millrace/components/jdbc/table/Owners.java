package io.millrace.components.jdbc.table;

import io.millrace.components.jdbc.connect.Session;
import io.millrace.components.jdbc.dialect.NamedLocks;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Tells whether the run that made a work table is still alive. Where the database has named locks,
 * a run holds one. Elsewhere its token names its host and process, and only that host can tell.
 */
final class Owners {
  static final int TOKEN_LENGTH = 16;

  private static final int HOST_DIGITS = 4;
  private static final int PROCESS_DIGITS = 6;
  private static final Set<String> IN_THIS_PROCESS = ConcurrentHashMap.newKeySet();

  private Owners() {}

  /** Returns a new token, which is alive until it is released or the session or process ends. */
  static String claim(Session session) throws SQLException {
    long process = ProcessHandle.current().pid() & 0xFFFFFF;
    String token =
        host(session) + "%06x%06x".formatted(process, ThreadLocalRandom.current().nextInt(1 << 24));
    NamedLocks locks = session.dialect().namedLocks();
    if (!IN_THIS_PROCESS.add(token)
        || (locks != null && !locks.tryLock(session.connection(), lockName(token)))) {
      return claim(session);
    }
    return token;
  }

  static void release(String token) {
    IN_THIS_PROCESS.remove(token);
  }

  static boolean isAlive(Session session, String token) throws SQLException {
    if (IN_THIS_PROCESS.contains(token)) {
      return true;
    }
    NamedLocks locks = session.dialect().namedLocks();
    if (locks != null) {
      boolean free = locks.tryLock(session.connection(), lockName(token));
      if (free) {
        locks.unlock(session.connection(), lockName(token));
      }
      return !free;
    }
    if (!token.startsWith(host(session))) {
      return true;
    }
    long process = Long.parseLong(token, HOST_DIGITS, HOST_DIGITS + PROCESS_DIGITS, 16);
    return process != ProcessHandle.current().pid() && ProcessHandle.of(process).isPresent();
  }

  private static String lockName(String token) {
    return "millrace " + token;
  }

  private static String host(Session session) {
    if (session.dialect().namedLocks() != null || session.database().isFile()) {
      return "0".repeat(HOST_DIGITS);
    }
    try {
      return Digest.of(InetAddress.getLocalHost().getHostName(), HOST_DIGITS);
    } catch (UnknownHostException e) {
      return Digest.of(String.valueOf(e.getMessage()), HOST_DIGITS); // It holds the host's name.
    }
  }
}
