package io.millrace.runtime;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;

/**
 * A class path with two versions of ANTLR's runtime, whose parsers cannot run on each other's. The
 * first is OJAI's, which gets a loader of its own; the second is Spark's, which all others see.
 */
final class TwoParsers extends URLClassLoader {
  private static final String ANTLR = "antlr4-runtime-";

  static {
    registerAsParallelCapable();
  }

  private final URL[] all;
  private final ClassLoader ojai;

  private TwoParsers(List<Path> entries, Path older, ClassLoader parent) throws IOException {
    super(ClassPath.urls(entries.stream().filter(entry -> !entry.equals(older)).toList()), parent);
    all = ClassPath.urls(entries);
    ojai =
        new OwnFirst(
            ClassPath.urls(
                entries.stream()
                    .filter(entry -> entry.equals(older) || isNamed(entry, "ojai-"))
                    .toList()),
            this);
  }

  /** Returns a plain loader unless there are two. */
  static ClassLoader ifNeeded(List<Path> entries, ClassLoader parent) throws IOException {
    List<Path> runtimes = entries.stream().filter(entry -> isNamed(entry, ANTLR)).toList();
    return runtimes.size() < 2
        ? ClassPath.loaderOf(entries, parent)
        : new TwoParsers(entries, runtimes.get(0), parent);
  }

  private static boolean isNamed(Path jar, String start) {
    return String.valueOf(jar.getFileName()).startsWith(start);
  }

  @Override
  public URL[] getURLs() {
    return all.clone();
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    return name.startsWith("org.ojai.") ? ojai.loadClass(name) : super.loadClass(name, resolve);
  }

  private static final class OwnFirst extends URLClassLoader {
    static {
      registerAsParallelCapable();
    }

    OwnFirst(URL[] urls, ClassLoader parent) {
      super(urls, parent);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (!name.startsWith("org.ojai.") && !name.startsWith("org.antlr.v4.")) {
        return super.loadClass(name, resolve);
      }
      synchronized (getClassLoadingLock(name)) {
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
      }
    }
  }
}
