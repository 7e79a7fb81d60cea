package io.millrace.compiler.export;

import io.millrace.runtime.ClassPath;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where Millrace's jars lie. The small ones are on the class path. A large library, which few jobs
 * need, has a folder of its name under {@code libraries}, beside the {@code lib} folder.
 */
public final class Installation {
  private final List<Path> classPath;
  private final Path home;

  public Installation(ClassLoader loader) {
    classPath = ClassPath.of(loader);
    home = ClassPath.locationOf(Installation.class).resolveSibling("..").normalize();
  }

  public List<Path> classPath() {
    return classPath;
  }

  /** The jars of those of the libraries that have a folder. */
  public List<Path> jarsOffTheClassPath(List<String> libraries) {
    List<Path> jars = new ArrayList<>();
    for (String library : libraries) {
      File[] files = home.resolve("libraries").resolve(library).toFile().listFiles();
      if (files != null) {
        Arrays.sort(files);
        for (File file : files) {
          jars.add(file.toPath());
        }
      }
    }
    return jars;
  }

  /** Finds an artifact on the class path: its jar, or in a build, its folder of classes. */
  @Nullable Path artifact(String artifactId) {
    Pattern jarName = Pattern.compile(Pattern.quote(artifactId) + "(-[0-9].*)?\\.jar");
    for (Path entry : classPath) {
      if (jarName.matcher(String.valueOf(entry.getFileName())).matches()
          || entry.endsWith(Path.of(artifactId, "target", "classes"))) {
        return entry;
      }
    }
    return null;
  }
}
