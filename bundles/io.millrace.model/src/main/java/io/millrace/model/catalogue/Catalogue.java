package io.millrace.model.catalogue;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.Component;
import io.millrace.support.text.Names;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The installed components. It is safe to share between threads.
 *
 * <p>They are announced as for a {@link ServiceLoader}, which can only load the providers in turn.
 * Reading its lists here lets a run load just the classes that its job names.
 */
public final class Catalogue {
  private static final String SERVICES = "META-INF/services/" + Component.class.getName();

  /** The loader of each announced class that is not loaded yet. */
  private final Map<String, ClassLoader> pending = new LinkedHashMap<>();

  private final Map<String, ComponentType> loaded = new HashMap<>();
  private final List<String> failures = new ArrayList<>();

  private Catalogue() {}

  public static Catalogue of(ClassLoader... loaders) {
    return of(List.of(loaders));
  }

  /** Finds what the loaders announce: the one of a flat class path, or one for each bundle. */
  public static Catalogue of(Collection<ClassLoader> loaders) {
    Catalogue catalogue = new Catalogue();
    for (ClassLoader loader : loaders) {
      try {
        for (URL list : Collections.list(loader.getResources(SERVICES))) {
          catalogue.announce(list, loader);
        }
      } catch (IOException e) {
        catalogue.failures.add("a list of components cannot be read: " + e.getMessage());
      }
    }
    return catalogue;
  }

  /** A catalogue of exactly these components. */
  public static Catalogue ofComponents(Component<?>... components) {
    Catalogue catalogue = new Catalogue();
    for (Component<?> component : components) {
      catalogue.add(new ComponentType(component));
    }
    return catalogue;
  }

  private synchronized void announce(URL list, ClassLoader loader) throws IOException {
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(list.openStream(), UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        int comment = line.indexOf('#');
        String className = (comment < 0 ? line : line.substring(0, comment)).strip();
        if (!className.isEmpty()) {
          pending.putIfAbsent(className, loader);
        }
      }
    }
  }

  /** Returns the component of a job file's {@code type}, if it is installed. */
  public synchronized @Nullable ComponentType find(String name) {
    // Most classes are named after their type.
    for (String part : List.of("." + name, name, "")) {
      for (String className : List.copyOf(pending.keySet())) {
        if (!loaded.containsKey(name) && className.endsWith(part)) {
          load(className);
        }
      }
    }
    return loaded.get(name);
  }

  /** All components, by family and name. */
  public synchronized List<ComponentType> all() {
    List.copyOf(pending.keySet()).forEach(this::load);
    return loaded.values().stream()
        .sorted(Comparator.comparing(ComponentType::family).thenComparing(ComponentType::name))
        .toList();
  }

  /** Why announced components are missing, of those that have been looked for so far. */
  public synchronized List<String> failures() {
    return List.copyOf(failures);
  }

  /** The message for a type that {@link #find} lacks, with the one that may have been meant. */
  public String unknownType(String name) {
    Map<String, String> typeByName = new LinkedHashMap<>();
    all().forEach(type -> typeByName.put(type.name(), type.name()));
    for (ComponentType type : all()) {
      type.aliases().forEach(alias -> typeByName.putIfAbsent(alias, type.name()));
    }
    String nearest = Names.nearest(name, typeByName.keySet());
    String advice =
        nearest == null
            ? "; 'millrace components' lists those that are installed"
            : "; did you mean '" + typeByName.get(nearest) + "'?";
    return "there is no component type '"
        + name
        + "'"
        + advice
        + (failures().isEmpty() ? "" : " (" + String.join("; ", failures()) + ")");
  }

  private void load(String className) {
    ClassLoader loader = pending.remove(className);
    try {
      Object provider = Class.forName(className, true, loader).getConstructor().newInstance();
      add(new ComponentType((Component<?>) provider));
    } catch (ReflectiveOperationException | LinkageError | RuntimeException e) {
      // One broken plug-in must not take the others with it.
      failures.add(className + " cannot be loaded: " + e);
    }
  }

  private synchronized void add(ComponentType type) {
    ComponentType first = loaded.putIfAbsent(type.name(), type);
    if (first != null) {
      failures.add(
          type.component().getClass().getName()
              + " is passed over, because "
              + first.component().getClass().getName()
              + " is also named "
              + type.name());
    }
  }
}
