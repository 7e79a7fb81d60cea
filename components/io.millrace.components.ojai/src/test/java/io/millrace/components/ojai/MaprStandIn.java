package io.millrace.components.ojai;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.ojai.driver.MillraceDriver;
import io.millrace.ojai.driver.document.Keys;
import io.millrace.ojai.driver.embedded.EmbeddedBackend;
import io.millrace.ojai.driver.spi.Backend;
import io.millrace.ojai.driver.spi.Storage;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.ojai.Document;
import org.ojai.store.exceptions.StoreException;

/**
 * Makes our own driver answer to {@code ojai:mapr:FOLDER}. Only the jar that {@link #install}
 * builds lists it, so only a class loader over that jar finds it. Its cluster fails at the ID
 * {@code down}.
 */
public final class MaprStandIn implements Backend {
  @Override
  public String scheme() {
    return "mapr";
  }

  @Override
  public Storage open(String location, Document options) {
    ClassLoader own = getClass().getClassLoader();
    if (own.getResource("io/millrace/api/Component.class") != null) {
      throw new StoreException("the driver can see Millrace's classes");
    }
    Storage storage = new EmbeddedBackend().open(location, options);
    InvocationHandler cluster =
        (proxy, method, arguments) -> {
          if (Thread.currentThread().getContextClassLoader() != own) {
            throw new StoreException(method.getName() + " has another context class loader");
          }
          if (method.getName().matches("put|swap")
              && Arrays.equals((byte[]) arguments[1], Keys.of("down"))) {
            throw new StoreException("the cluster is down");
          }
          return MethodHandles.publicLookup()
              .unreflect(method)
              .bindTo(storage)
              .invokeWithArguments(arguments);
        };
    return (Storage) Proxy.newProxyInstance(own, new Class<?>[] {Storage.class}, cluster);
  }

  /**
   * Lays out a MapR client, whose lib folder has our driver and its libraries. It lies in the build
   * folder, because a loaded driver stays registered until the JVM ends.
   */
  static Path install() throws Exception {
    Path home = origin(MaprStandIn.class).resolveSibling("mapr-client");
    Path lib = Files.createDirectories(home.resolve("lib"));
    Files.createDirectories(home.resolve("conf"));
    Files.writeString(
        home.resolve("conf/mapr-clusters.conf"),
        "# ours\nfirst secure=false a:7222\nsecond secure=true b:7222\n");
    Files.writeString(home.resolve("MapRBuildVersion"), "6.1.0.20180926230239.GA\n");
    for (String library :
        List.of(
            "org.h2.mvstore.MVStore",
            "com.google.common.hash.Hashing",
            "com.fasterxml.jackson.core.JsonFactory")) {
      Files.copy(
          origin(Class.forName(library)),
          lib.resolve(library + ".jar"),
          StandardCopyOption.REPLACE_EXISTING);
    }
    Path driver = origin(Backend.class);
    try (JarOutputStream jar =
            new JarOutputStream(Files.newOutputStream(lib.resolve("mapr-ojai-driver-6.1.0.jar")));
        FileSystem packed = Files.isDirectory(driver) ? null : FileSystems.newFileSystem(driver)) {
      Path root = packed == null ? driver : packed.getPath("/");
      try (Stream<Path> files = Files.walk(root)) {
        for (Path file : files.filter(file -> file.toString().endsWith(".class")).toList()) {
          add(jar, root.relativize(file).toString(), Files.readAllBytes(file));
        }
      }
      String self = MaprStandIn.class.getName().replace('.', '/') + ".class";
      add(jar, self, Files.readAllBytes(origin(MaprStandIn.class).resolve(self)));
      add(
          jar,
          "META-INF/services/org.ojai.store.Driver",
          MillraceDriver.class.getName().getBytes(UTF_8));
      add(
          jar,
          "META-INF/services/" + Backend.class.getName(),
          MaprStandIn.class.getName().getBytes(UTF_8));
    }
    return home;
  }

  private static Path origin(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  private static void add(JarOutputStream jar, String name, byte[] content) throws IOException {
    jar.putNextEntry(new JarEntry(name.replace('\\', '/')));
    jar.write(content);
  }
}
