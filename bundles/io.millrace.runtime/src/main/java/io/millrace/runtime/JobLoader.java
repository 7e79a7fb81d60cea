package io.millrace.runtime;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.runtime.job.Job;
import io.millrace.runtime.state.Failures;
import java.util.Map;

/** Loads a compiled job's classes from memory. */
public final class JobLoader extends ClassLoader {
  private final Map<String, byte[]> classes;

  public JobLoader(Map<String, byte[]> classes, ClassLoader parent) {
    super("job", parent);
    this.classes = classes;
  }

  public Map<String, byte[]> classes() {
    return classes;
  }

  public Job job(String mainClass) {
    try {
      return loadClass(mainClass).asSubclass(Job.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new JobException(
          "the compiled job cannot be loaded: "
              + Failures.describe(requireNonNullElse(e.getCause(), e)),
          e);
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    // Asking the parent first would open every jar on its class path.
    byte[] bytes = classes.get(name);
    if (bytes == null) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }
  }
}
