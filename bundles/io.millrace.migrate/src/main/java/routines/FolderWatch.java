package routines;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Does the work of tWaitForFile: it tells what has happened in a folder since the last look. */
public final class FolderWatch {
  private final Path folder;
  private final Pattern mask;
  private final int depth;
  private final Map<Path, Long> known;
  private final Deque<Path> present = new ArrayDeque<>();

  /**
   * Takes a first look.
   *
   * @param mask a name in which * is any text
   * @param includePresent whether the files that are there already count as news
   */
  public FolderWatch(
      String folder, String mask, boolean caseSensitive, boolean deep, boolean includePresent)
      throws IOException {
    this.folder = Path.of(folder).toAbsolutePath();
    this.mask =
        Pattern.compile(
            Pattern.quote(mask.equals("*.*") ? "*" : mask).replace("*", "\\E.*\\Q"),
            caseSensitive ? 0 : Pattern.CASE_INSENSITIVE);
    depth = deep ? Integer.MAX_VALUE : 1;
    known = look();
    present.addAll(includePresent ? known.keySet() : List.of());
  }

  /** What happened to a file: PRESENT, CREATED, UPDATED or DELETED. */
  public record Change(String kind, Path file) {}

  /** The next change of the kinds that a regular expression names, or null. Each is told once. */
  public @Nullable Change next(String kinds) throws IOException {
    if (!present.isEmpty()) {
      return new Change("PRESENT", present.remove());
    }
    Map<Path, Long> now = look();
    Set<Path> files = new TreeSet<>(known.keySet());
    files.addAll(now.keySet());
    for (Path file : files) {
      Long before = known.get(file);
      Long after = now.get(file);
      known.compute(file, (key, old) -> after);
      String kind = before == null ? "CREATED" : after == null ? "DELETED" : "UPDATED";
      if (!Objects.equals(before, after) && kind.matches(kinds)) {
        return new Change(kind, file);
      }
    }
    return null;
  }

  private Map<Path, Long> look() throws IOException {
    Map<Path, Long> times = new TreeMap<>();
    if (Files.isDirectory(folder)) {
      try (Stream<Path> files = Files.walk(folder, depth)) {
        files
            .filter(
                file ->
                    Files.isRegularFile(file)
                        && mask.matcher(String.valueOf(file.getFileName())).matches())
            .forEach(file -> times.put(file, file.toFile().lastModified()));
      }
    }
    return times;
  }
}
