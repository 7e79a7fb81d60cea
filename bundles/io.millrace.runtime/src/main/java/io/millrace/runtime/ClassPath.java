package io.millrace.runtime;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Adds jars to a running program. A component must see its libraries through its own class loader,
 * so the program starts again, in this process, in a loader that has both.
 */
public final class ClassPath {
  private ClassPath() {}

  /** The jar or folder that a class came from. */
  public static Path locationOf(Class<?> type) {
    return pathOf(type.getProtectionDomain().getCodeSource().getLocation());
  }

  private static Path pathOf(URL url) {
    try {
      return Path.of(url.toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The jars and folders of a loader: the process's class path, or one made here. */
  public static List<Path> of(ClassLoader loader) {
    List<Path> entries = new ArrayList<>();
    if (loader instanceof URLClassLoader listed) {
      for (URL url : listed.getURLs()) {
        entries.add(pathOf(url));
      }
    } else {
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
        entries.add(Path.of(entry).toAbsolutePath().normalize());
      }
    }
    return entries;
  }

  /**
   * Returns those of the named jars that a loader does not have.
   *
   * @throws UsageException if one does not exist
   */
  public static List<Path> missing(List<String> jars, Host host, ClassLoader loader) {
    List<Path> missing = new ArrayList<>();
    for (String name : jars) {
      Path jar = host.path(name).normalize();
      if (!Files.exists(jar)) {
        throw new UsageException("the library " + name + " does not exist");
      }
      missing.add(jar);
    }
    if (!missing.isEmpty()) {
      missing.removeAll(of(loader));
    }
    return missing;
  }

  /** Returns a loader of jars and folders. */
  public static URLClassLoader loaderOf(List<Path> entries, ClassLoader parent) throws IOException {
    return new URLClassLoader(urls(entries), parent);
  }

  static URL[] urls(List<Path> entries) throws IOException {
    URL[] urls = new URL[entries.size()];
    for (int index = 0; index < urls.length; index++) {
      urls[index] = entries.get(index).toUri().toURL();
    }
    return urls;
  }

  /** Calls a class's {@code main} with more jars. That ends the process, or else this returns 0. */
  public static int relaunch(Class<?> main, List<Path> added, List<String> arguments) {
    List<Path> entries = of(main.getClassLoader());
    entries.addAll(added);
    try {
      ClassLoader loader = TwoParsers.ifNeeded(entries, ClassLoader.getPlatformClassLoader());
      Thread.currentThread().setContextClassLoader(loader);
      loader
          .loadClass(main.getName())
          .getMethod("main", String[].class)
          .invoke(null, (Object) arguments.toArray(new String[0]));
      return 0;
    } catch (ReflectiveOperationException | IOException e) {
      throw new IllegalStateException("cannot start again with " + added, e);
    }
  }
}
