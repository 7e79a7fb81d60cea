package io.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.runtime.Host;
import java.io.PrintStream;

/** Standard output, for the commands whose result is text. */
final class Terminal {
  private Terminal() {}

  /** Prints text, ending it with a line end if it has none. */
  static void print(Host host, String text) {
    PrintStream out = new PrintStream(host.out(), false, UTF_8);
    out.print(text.isEmpty() || text.endsWith("\n") ? text : text + "\n");
    out.flush();
  }
}
