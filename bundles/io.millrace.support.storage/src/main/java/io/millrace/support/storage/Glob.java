package io.millrace.support.storage;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.PatternSyntaxException;

/** Finds the files that a path with wildcards names, one folder level at a time. */
final class Glob {
  private static final String ANY_DEPTH = "**";

  private final List<String> segments = new ArrayList<>();
  private final Map<String, InputFile> found = new TreeMap<>();

  private Glob() {}

  static boolean hasWildcard(String path) {
    for (int at = 0; at < path.length(); at++) {
      if ("*?[{".indexOf(path.charAt(at)) >= 0) {
        return true;
      }
    }
    return false;
  }

  /** Where the leading levels without a wildcard end, in a path with slashes. */
  static int baseEnd(String slashed) {
    int end = slashed.length();
    while (hasWildcard(slashed.substring(0, end))) {
      end = slashed.lastIndexOf('/', end - 2) + 1;
    }
    return end;
  }

  /** The files are named as the path spells them, and sorted by that name. */
  static List<InputFile> expand(String path, RunContext context) {
    Glob glob = new Glob();
    String slashed = path.replace(File.separatorChar, '/');
    int baseEnd = baseEnd(slashed);
    for (String segment : slashed.substring(baseEnd).split("/", -1)) {
      if (segment.startsWith(ANY_DEPTH) && !segment.equals(ANY_DEPTH)) {
        glob.segments.addAll(List.of(ANY_DEPTH, segment.substring(1)));
      } else if (!segment.isEmpty()) {
        glob.segments.add(segment);
      }
    }
    if (slashed.endsWith(ANY_DEPTH)) {
      glob.segments.add("*");
    }
    String base = path.substring(0, baseEnd);
    try {
      glob.visit(context.path(base), base, 0, false);
    } catch (PatternSyntaxException e) {
      throw new JobException(path + " is no file, and no valid glob: " + e.getDescription(), e);
    } catch (IOException e) {
      throw Failures.of("read", path, e);
    }
    return List.copyOf(glob.found.values());
  }

  private void visit(Path path, String name, int level, boolean matched) throws IOException {
    if (level == segments.size()) {
      add(path, name, matched);
      return;
    }
    if (!Files.isDirectory(path)) {
      return;
    }
    String folder =
        name.isEmpty() || name.endsWith("/") || name.endsWith(File.separator) ? name : name + "/";
    String segment = segments.get(level);
    // A name such as report[1].csv is itself, if there is such a file.
    if (!hasWildcard(segment) || (isLegalName(segment) && Files.exists(path.resolve(segment)))) {
      visit(path.resolve(segment), folder + segment, level + 1, matched);
      return;
    }
    boolean anyDepth = segment.equals(ANY_DEPTH);
    if (anyDepth) {
      visit(path, name, level + 1, true);
    }
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(path, anyDepth ? "*" : segment)) {
      for (Path entry : entries) {
        String entryName = entry.getFileName().toString();
        boolean hidden = entryName.startsWith(".") && !segment.startsWith(".");
        if (hidden || Leftovers.isTemporary(entryName)) {
          continue;
        }
        if (!anyDepth) {
          visit(entry, folder + entryName, level + 1, true);
        } else if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
          visit(entry, folder + entryName, level, true);
        }
      }
    }
  }

  static boolean isLegalName(String segment) {
    return segment.indexOf('*') < 0 && segment.indexOf('?') < 0;
  }

  private void add(Path path, String name, boolean matched) throws IOException {
    BasicFileAttributes attributes;
    try {
      attributes = Files.readAttributes(path, BasicFileAttributes.class);
    } catch (NoSuchFileException e) {
      if (Files.isSymbolicLink(path)) {
        throw e;
      }
      return;
    }
    if (!matched || attributes.isRegularFile()) {
      found.put(name, InputFile.local(name, path, attributes));
    }
  }
}
