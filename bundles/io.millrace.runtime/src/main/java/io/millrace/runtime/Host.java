package io.millrace.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * The process that a job runs in. Tests and build tools give their own.
 *
 * @param liveProgress whether {@code err} is a terminal, on which a line can be redrawn
 * @param sharedScreen whether {@code out} is a terminal too
 */
public record Host(
    Path workingDirectory,
    Map<String, String> environment,
    OutputStream out,
    PrintStream err,
    boolean liveProgress,
    boolean sharedScreen) {

  public static Host ofProcess() {
    Map<String, String> environment = System.getenv();
    return new Host(
        Path.of("").toAbsolutePath(),
        environment,
        new FileOutputStream(FileDescriptor.out),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        isTerminal(2) && !"dumb".equals(environment.get("TERM")),
        isTerminal(1));
  }

  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal needs Java 22.
  private static boolean isTerminal(int descriptor) {
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor)).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException notLinux) {
      return System.console() != null;
    }
  }

  public Path path(String path) {
    return workingDirectory.resolve(path);
  }

  /** A path as messages show it: from the working directory, if it lies inside. */
  public String show(Path path) {
    Path whole = path.normalize();
    return whole.startsWith(workingDirectory) && !whole.equals(workingDirectory)
        ? workingDirectory.relativize(whole).toString()
        : whole.toString();
  }
}
