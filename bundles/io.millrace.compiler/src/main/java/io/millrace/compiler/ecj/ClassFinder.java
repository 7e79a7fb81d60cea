package io.millrace.compiler.ecj;

import io.millrace.api.JobException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFileReader;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFormatException;
import org.eclipse.jdt.internal.compiler.env.ICompilationUnit;
import org.eclipse.jdt.internal.compiler.env.INameEnvironment;
import org.eclipse.jdt.internal.compiler.env.NameEnvironmentAnswer;
import org.jspecify.annotations.Nullable;

/**
 * Lets ecj see the classes of a loader, so that it needs no JDK and no class path of files, and the
 * routines, which it then compiles as far as they are used.
 */
final class ClassFinder implements INameEnvironment {
  private final ClassLoader loader;
  private final Map<String, Optional<byte[]>> classFiles;
  private final Map<String, ICompilationUnit> sources;
  private final Set<String> found = new TreeSet<>();

  /**
   * Makes a finder.
   *
   * @param classFiles what the loader has answered so far; it outlives one compilation
   * @param sources by the names of their types, with slashes
   */
  ClassFinder(
      ClassLoader loader,
      Map<String, Optional<byte[]>> classFiles,
      Map<String, ICompilationUnit> sources) {
    this.loader = loader;
    this.classFiles = classFiles;
    this.sources = sources;
  }

  /** The names of the classes that the compiler took from the loader, with slashes. */
  Set<String> found() {
    return found;
  }

  @Override
  public @Nullable NameEnvironmentAnswer findType(char[][] name) {
    return find(new String(CharOperation.concatWith(name, '/')));
  }

  @Override
  public @Nullable NameEnvironmentAnswer findType(char[] name, char[][] packageName) {
    return find(new String(CharOperation.concatWith(packageName, name, '/')));
  }

  private @Nullable NameEnvironmentAnswer find(String name) {
    ICompilationUnit source = sources.get(name);
    if (source != null) {
      return new NameEnvironmentAnswer(source, null);
    }
    byte[] bytes = classFile(name).orElse(null);
    if (bytes == null) {
      return null;
    }
    try {
      found.add(name);
      return new NameEnvironmentAnswer(new ClassFileReader(bytes, name.toCharArray()), null);
    } catch (ClassFormatException e) {
      throw new JobException("the class " + name + " cannot be read", e);
    }
  }

  private Optional<byte[]> classFile(String name) {
    return classFiles.computeIfAbsent(
        name,
        unused -> {
          try (InputStream in = loader.getResourceAsStream(name + ".class")) {
            return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /** A loader cannot list packages, so any name in lower case that is no class passes for one. */
  @Override
  public boolean isPackage(char @Nullable [][] parent, char[] last) {
    String name = new String(CharOperation.concatWith(parent, last, '/'));
    return last.length > 0
        && !Character.isUpperCase(last[0])
        && !sources.containsKey(name)
        && classFile(name).isEmpty();
  }

  @Override
  public void cleanup() {}
}
