package io.millrace.runtime;

import java.util.List;

/** Keeps what libraries log through SLF4J off standard error, unless the user asks to see it. */
public final class LibraryLogs {
  private static final String PROVIDER = "slf4j.provider";
  private static final String SILENT = "org.slf4j.helpers.NOP_FallbackServiceProvider";
  private static final String PRINTING = "org.slf4j.simple.SimpleServiceProvider";

  private LibraryLogs() {}

  /** To be called first in {@code main}. A provider that the user has named is left alone. */
  public static void configure(List<String> commandLine) {
    // Log4j's API, which POI brings, would complain that it has nothing to log through.
    System.getProperties().putIfAbsent("log4j2.StatusLogger.level", "OFF");
    if (!System.getProperty(PROVIDER, SILENT).equals(SILENT)) {
      return;
    }
    boolean printing =
        commandLine.contains("--debug")
            && LibraryLogs.class.getResource("/" + PRINTING.replace('.', '/') + ".class") != null;
    System.setProperty(PROVIDER, printing ? PRINTING : SILENT);
    System.setProperty("slf4j.internal.verbosity", "ERROR");
  }
}
