package io.millrace.components.ojai;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.ojai.store.Connection;
import org.ojai.store.DocumentStore;
import org.ojai.store.Driver;

/**
 * Loads a vendor's driver apart from Millrace, so that each keeps its own versions of Hadoop, Guava
 * and Jackson. They share only the JDK and the OJAI API.
 */
final class DriverLoader extends URLClassLoader {
  /** Never closed: a JVM lets only one class loader have the driver's native library. */
  private static final Map<List<Path>, DriverLoader> LOADERS = new HashMap<>();

  private DriverLoader(URL[] classPath) {
    super(classPath, ClassLoader.getPlatformClassLoader());
  }

  static synchronized DriverLoader of(List<Path> classPath) throws IOException {
    DriverLoader loader = LOADERS.get(classPath);
    if (loader == null) {
      URL[] urls = new URL[classPath.size()];
      for (int i = 0; i < urls.length; i++) {
        urls[i] = classPath.get(i).toUri().toURL();
      }
      loader = new DriverLoader(urls);
      LOADERS.put(classPath, loader);
    }
    return loader;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    String resource = name.replace('.', '/') + ".class";
    ClassLoader shared = Driver.class.getClassLoader();
    return name.startsWith("org.ojai.") && shared.getResource(resource) != null
        ? shared.loadClass(name)
        : super.loadClass(name, resolve);
  }

  Connection connect(String url) {
    ClassLoader previous = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(this);
    try {
      for (Driver driver : ServiceLoader.load(Driver.class, this)) {
        if (driver.accepts(url)) {
          return inContext(Connection.class, driver.connect(url, driver.newDocument()));
        }
      }
      throw new JobException("no driver of the MapR client accepts " + OjaiUrl.show(url));
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new JobException(
          "cannot load the MapR driver: "
              + requireNonNullElse(e.getCause(), e)
              + "; add what it lacks to mapr.classPath",
          e);
    } finally {
      Thread.currentThread().setContextClassLoader(previous);
    }
  }

  /** Hadoop's classes find their configuration through the calling thread's class loader. */
  private <T> T inContext(Class<T> type, T target) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          ClassLoader previous = Thread.currentThread().getContextClassLoader();
          Thread.currentThread().setContextClassLoader(this);
          try {
            Object result = method.invoke(target, arguments);
            return result instanceof DocumentStore store
                ? inContext(DocumentStore.class, store)
                : result;
          } catch (InvocationTargetException e) {
            throw requireNonNullElse(e.getCause(), e);
          } finally {
            Thread.currentThread().setContextClassLoader(previous);
          }
        };
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
