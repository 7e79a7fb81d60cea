package io.millrace.studio;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import io.millrace.studio.ui.Ui;
import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lists a project's files on a worker thread: at once, and whenever they have changed. */
final class ProjectWatcher implements AutoCloseable {
  private static final int SETTLE_MILLIS = 120;

  /** Data files beyond this many are not listed. Jobs and what they share always are. */
  private static final int MOST_DATA_FILES = 5000;

  /** While a job makes files without end, listing them may take one part in so many of the time. */
  private static final int REST_FACTOR = 20;

  /**
   * @param sourcesChanged whether a file that jobs are made from is new, gone or different
   */
  record Listing(List<Path> files, boolean sourcesChanged) {}

  private final Path root;
  private final WatchService events;

  /** {@code changed} is called on the UI thread. */
  ProjectWatcher(Path root, Consumer<Listing> changed) throws IOException {
    this.root = root;
    events = root.getFileSystem().newWatchService();
    Ui.background(() -> watch(changed));
  }

  @Override
  public void close() {
    try {
      events.close();
    } catch (IOException e) {
      Ui.log("Cannot stop watching " + root, e);
    }
  }

  private void watch(Consumer<Listing> changed) {
    try {
      Map<Path, String> known = null;
      while (true) {
        long began = System.nanoTime();
        Map<Path, String> found = scan();
        if (!found.equals(known)) {
          Listing listing =
              new Listing(
                  List.copyOf(found.keySet()),
                  known == null || !sources(found).equals(sources(known)));
          known = found;
          Ui.later(() -> changed.accept(listing));
        }
        awaitChange(System.nanoTime() + (System.nanoTime() - began) * REST_FACTOR);
      }
    } catch (ClosedWatchServiceException | InterruptedException closed) {
      return;
    } catch (IOException e) {
      Ui.log("Cannot list " + root, e);
    }
  }

  /** Returns once a source has changed, or other files have come or gone and the rest is over. */
  private void awaitChange(long restUntilNanos) throws InterruptedException {
    boolean source = false;
    boolean other = false;
    while (!source && !(other && System.nanoTime() - restUntilNanos >= 0)) {
      WatchKey first = other ? events.poll() : events.take();
      Thread.sleep(SETTLE_MILLIS);
      for (WatchEvent<?> event : drain(first)) {
        source |= isSource(String.valueOf(event.context()));
        // A running job that fills an output file is no news.
        other |= event.kind() != ENTRY_MODIFY;
      }
    }
  }

  private List<WatchEvent<?>> drain(@Nullable WatchKey first) {
    List<WatchKey> keys = new ArrayList<>();
    for (WatchKey key = first; key != null; key = events.poll()) {
      keys.add(key);
    }
    List<WatchEvent<?>> happened = new ArrayList<>();
    for (WatchKey key : keys) {
      happened.addAll(key.pollEvents());
      key.reset();
    }
    return happened;
  }

  private static boolean isSource(String name) {
    return name.endsWith(".yaml")
        || name.endsWith(".yml")
        || name.endsWith(".java")
        || name.endsWith(".jar");
  }

  private static List<Map.Entry<Path, String>> sources(Map<Path, String> files) {
    return files.entrySet().stream().filter(file -> !file.getValue().isEmpty()).toList();
  }

  /** Each file, with what tells a source's versions apart. */
  private Map<Path, String> scan() throws IOException {
    Map<Path, String> found = new TreeMap<>();
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          private int dataFiles;

          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
              throws IOException {
            if (isHidden(folder)) {
              return FileVisitResult.SKIP_SUBTREE;
            }
            if (dataFiles < MOST_DATA_FILES) {
              register(folder);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            boolean source = isSource(file.toString());
            if (!isHidden(file) && (source || dataFiles++ < MOST_DATA_FILES)) {
              found.put(
                  file, source ? attributes.lastModifiedTime() + " " + attributes.size() : "");
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException goneOrForbidden) {
            return FileVisitResult.CONTINUE;
          }
        });
    return found;
  }

  private void register(Path folder) {
    try {
      folder.register(events, ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
    } catch (IOException e) {
      if (Files.isDirectory(folder)) {
        Ui.log("Changes in " + folder + " will not be noticed", e);
      }
    }
  }

  private boolean isHidden(Path path) {
    return !path.equals(root) && String.valueOf(path.getFileName()).startsWith(".");
  }
}
