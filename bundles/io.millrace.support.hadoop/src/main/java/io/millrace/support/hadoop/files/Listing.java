package io.millrace.support.hadoop.files;

import io.millrace.support.hadoop.HadoopFailures;
import io.millrace.support.hadoop.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.GlobFilter;
import org.jspecify.annotations.Nullable;

/** Finds what a path names. It may hold Hadoop's wildcards, and {@code **} for any depth. */
public final class Listing {
  private static final String ANY_DEPTH = "**";

  /** What wildcards and folders yield. Files that are still being written are never among it. */
  public enum Scope {
    /** All but the names that start with a dot or underscore, as in Hadoop's own jobs. */
    DATA,
    EVERYTHING
  }

  private final Scope scope;
  private final List<String> segments = new ArrayList<>();
  private final Map<String, StoredFile> found = new TreeMap<>();

  private Listing(Scope scope) {
    this.scope = scope;
  }

  /** The files and folders that match, sorted by path. */
  public static List<StoredFile> matches(Location pattern, Scope scope) {
    try {
      FileStatus itself = statusOfLiteral(pattern);
      if (itself != null) {
        String name = itself.isDirectory() ? "" : pattern.name();
        return List.of(new StoredFile(pattern, name, itself));
      }
      return hasWildcard(pattern) ? new Listing(scope).expand(pattern) : List.of();
    } catch (IOException e) {
      throw HadoopFailures.of("read", pattern, e);
    }
  }

  /** The files that match and, at any depth, those in the folders that match. */
  public static List<StoredFile> files(Location pattern, Scope scope) {
    Map<String, StoredFile> files = new TreeMap<>();
    for (StoredFile match : matches(pattern, scope)) {
      for (StoredFile file :
          match.status().isDirectory() ? inside(match, scope, true) : List.of(match)) {
        if (!file.status().isDirectory()) {
          files.put(file.relativeName(), file);
        }
      }
    }
    return List.copyOf(files.values());
  }

  /** A folder's files and folders, sorted by path. */
  public static List<StoredFile> inside(StoredFile folder, Scope scope, boolean anyDepth) {
    Listing listing = new Listing(scope);
    listing.segments.addAll(anyDepth ? List.of(ANY_DEPTH, "*") : List.of("*"));
    try {
      listing.visit(folder, 0);
    } catch (IOException e) {
      throw HadoopFailures.of("read", folder.location(), e);
    }
    return List.copyOf(listing.found.values());
  }

  public static boolean hasWildcard(Location pattern) {
    return pattern.path().toUri().getPath().matches("(?s).*[*?\\[{].*");
  }

  /** A name such as report[1].csv is itself, if there is such a file. */
  private static @Nullable FileStatus statusOfLiteral(Location pattern) throws IOException {
    return pattern.toString().indexOf('*') >= 0 ? null : pattern.status();
  }

  private List<StoredFile> expand(Location pattern) throws IOException {
    Location base = pattern;
    List<String> below = new ArrayList<>();
    for (; hasWildcard(base) && statusOfLiteral(base) == null; base = base.parent()) {
      below.add(0, base.name());
    }
    FileStatus status = base.status();
    if (status != null) {
      // Braces may hold slashes, as in {2025/12,2026/01}.
      for (String alternative : GlobExpander.expand(String.join("/", below))) {
        lookFor(alternative);
        visit(new StoredFile(base, "", status), 0);
      }
    }
    return List.copyOf(found.values());
  }

  private void lookFor(String relative) {
    List<String> names =
        Stream.of(relative.split("/", -1)).filter(name -> !name.isEmpty()).toList();
    segments.clear();
    for (int index = 0; index < names.size(); index++) {
      String name = names.get(index);
      if (name.startsWith(ANY_DEPTH) && (index == names.size() - 1 || !name.equals(ANY_DEPTH))) {
        segments.addAll(List.of(ANY_DEPTH, name.substring(1)));
      } else {
        segments.add(name);
      }
    }
  }

  private void visit(StoredFile file, int level) throws IOException {
    if (level == segments.size()) {
      found.put(file.relativeName(), file);
      return;
    }
    if (!file.status().isDirectory()) {
      return;
    }
    refuseLoop(file.location());
    List<FileStatus> entries = file.location().entries();
    boolean anyDepth = segments.get(level).equals(ANY_DEPTH);
    if (anyDepth) {
      descend(file, entries, "*", level);
    }
    int next = anyDepth ? level + 1 : level;
    descend(file, entries, segments.get(next), next + 1);
  }

  private void descend(StoredFile folder, List<FileStatus> entries, String segment, int level)
      throws IOException {
    GlobFilter filter = new GlobFilter(segment);
    String prefix = folder.relativeName().isEmpty() ? "" : folder.relativeName() + "/";
    for (FileStatus entry : entries) {
      String name = entry.getPath().getName();
      if (filter.accept(entry.getPath()) && !isPassedOver(name, segment)) {
        visit(new StoredFile(folder.location().child(name), prefix + name, entry), level);
      }
    }
  }

  private boolean isPassedOver(String name, String segment) {
    boolean hidden = name.startsWith(".") || name.startsWith("_");
    return StagingName.parse(name) != null
        || name.endsWith("._COPYING_")
        || (scope == Scope.DATA && hidden && name.charAt(0) != segment.charAt(0));
  }

  /** Only this machine's file system follows symbolic links. */
  private static void refuseLoop(Location folder) throws IOException {
    if (folder.isLocal()) {
      Path path = Path.of(folder.path().toUri());
      if (Files.isSymbolicLink(path)) {
        for (Path above = path.getParent(); above != null; above = above.getParent()) {
          if (Files.isSameFile(above, path)) {
            throw new IOException("the link " + path + " leads back to a folder that holds it");
          }
        }
      }
    }
  }
}
