package io.millrace.cli;

import io.millrace.compiler.export.Installation;
import java.nio.file.Path;
import java.util.List;

/** Has a command that has not done anything yet started again, with further jars. */
final class MoreLibraries extends RuntimeException {
  private final List<Path> jars;

  private MoreLibraries(List<Path> jars) {
    super(null, null, false, false);
    this.jars = jars;
  }

  /** Returns only if the large libraries are on the class path. */
  static void require(List<String> libraries) {
    Installation installation = new Installation(Main.class.getClassLoader());
    List<Path> jars = installation.jarsOffTheClassPath(libraries);
    jars.removeAll(installation.classPath());
    if (!jars.isEmpty()) {
      throw new MoreLibraries(jars);
    }
  }

  List<Path> jars() {
    return jars;
  }
}
