package io.millrace.studio;

import io.millrace.api.Component;
import io.millrace.compiler.JobCompiler;
import io.millrace.model.catalogue.Catalogue;
import io.millrace.studio.ui.Ui;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.core.runtime.Platform;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.wiring.BundleWiring;

/** The components that are installed, and the command line that runs them. */
public final class Installation {
  private static final String SERVICES = "META-INF/services/" + Component.class.getName();
  private static final String HOME = "millrace.home";

  private Installation() {}

  /** The first call loads every component's declarations, so a worker thread should make it. */
  public static Catalogue catalogue() {
    return Loaded.CATALOGUE;
  }

  /** Sees the class files of the API, the runtime and every component. */
  public static JobCompiler compiler() {
    return Loaded.COMPILER;
  }

  /** The folder of the command-line distribution, with {@code bin} and {@code examples}. */
  public static Path home() {
    String stated = System.getProperty(HOME, System.getenv("MILLRACE_HOME"));
    if (stated != null) {
      return Path.of(stated);
    }
    // Eclipse does not escape the characters of this URL, so it is no URI.
    return new File(Platform.getInstallLocation().getURL().getPath()).toPath().resolve("millrace");
  }

  /** Millrace's bundles that the command line has too. */
  public static List<Bundle> engineBundles() {
    return bundles().filter(Installation::isEngine).toList();
  }

  private static Stream<Bundle> bundles() {
    return Stream.of(FrameworkUtil.getBundle(Installation.class).getBundleContext().getBundles());
  }

  private static boolean isEngine(Bundle bundle) {
    return String.valueOf(bundle.getSymbolicName()).matches("io\\.millrace\\.(?!studio|testkit).*");
  }

  private static final class Loaded {
    static final List<ClassLoader> LOADERS = loaders();
    static final Catalogue CATALOGUE = Catalogue.of(LOADERS);
    static final JobCompiler COMPILER = new JobCompiler(CATALOGUE, anyOf(LOADERS));

    static {
      CATALOGUE.all();
    }

    private static List<ClassLoader> loaders() {
      List<ClassLoader> loaders = new ArrayList<>();
      for (Bundle bundle : bundles().toList()) {
        BundleWiring wiring = bundle.adapt(BundleWiring.class);
        if (wiring != null
            && wiring.getClassLoader() != null
            && (isEngine(bundle) || bundle.getEntry(SERVICES) != null)) {
          loaders.add(wiring.getClassLoader());
        }
      }
      loaders.add(new URLClassLoader(pluginJars(), Installation.class.getClassLoader()));
      return loaders;
    }

    /** Third parties' components, which the command line finds in the same folder. */
    private static URL[] pluginJars() {
      List<URL> jars = new ArrayList<>();
      Path folder = home().resolve("plugins");
      if (Files.isDirectory(folder)) {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.jar")) {
          for (Path jar : files) {
            jars.add(jar.toUri().toURL());
          }
        } catch (IOException e) {
          Ui.log("Cannot list " + folder, e);
        }
      }
      return jars.toArray(URL[]::new);
    }

    private static ClassLoader anyOf(List<ClassLoader> loaders) {
      return new ClassLoader(ClassLoader.getPlatformClassLoader()) {
        @Override
        protected @Nullable URL findResource(String name) {
          return loaders.stream()
              .map(loader -> loader.getResource(name))
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(null);
        }
      };
    }
  }
}
