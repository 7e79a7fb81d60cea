package io.millrace.migrate.talend.item;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The items of one project, each in its latest version, and without those in the recycle bin.
 *
 * @param name that of its folder
 */
public record TalendProject(String name, List<Item> items) {
  private static final String MARKER = "talend.project";
  private static final Set<String> GENERATED = Set.of("poms", "sqlPatterns", "temp");

  /** Finds the projects in a folder, at any depth. No link is followed. */
  public static List<TalendProject> findIn(Path source) throws IOException {
    List<Path> files = new ArrayList<>();
    Files.walkFileTree(
        source,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            String name = String.valueOf(folder.getFileName());
            boolean skipped =
                name.startsWith(".")
                    || name.equals("__MACOSX")
                    || folder.endsWith("routines/system")
                    || (GENERATED.contains(name) && Files.exists(folder.resolveSibling(MARKER)));
            return skipped && !folder.equals(source)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile()
                && (file.endsWith(MARKER) || file.toString().endsWith(".item"))) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }
        });
    Collections.sort(files);
    Set<Path> roots =
        files.stream()
            .filter(file -> file.endsWith(MARKER))
            .map(Path::getParent)
            .collect(Collectors.toSet());
    Map<Path, List<Item>> byRoot =
        files.parallelStream()
            .filter(file -> !file.endsWith(MARKER))
            .map(file -> Item.of(file, rootOf(file, roots, source)))
            .collect(
                Collectors.groupingBy(
                    item -> roots.size() > 1 ? rootOf(item.file(), roots, source) : source,
                    TreeMap::new,
                    Collectors.toList()));
    List<TalendProject> projects = new ArrayList<>();
    byRoot.forEach(
        (root, items) ->
            projects.add(
                new TalendProject(Objects.toString(root.getFileName(), "project"), latest(items))));
    projects.removeIf(project -> project.all(Item.Kind.OTHER).size() == project.items().size());
    return projects;
  }

  private static Path rootOf(Path file, Set<Path> roots, Path source) {
    Path folder = file.getParent();
    while (folder != null && !roots.contains(folder)) {
      folder = folder.getParent();
    }
    return folder == null ? source : folder;
  }

  private static List<Item> latest(List<Item> items) {
    Map<Path, Item> newest = new LinkedHashMap<>();
    for (Item item : items) {
      newest.merge(
          item.file().resolveSibling(item.label() + ".item"),
          item,
          (old, other) -> other.isNewerThan(old) ? other : old);
    }
    return newest.values().stream().filter(item -> !item.deleted()).toList();
  }

  public List<Item> all(Item.Kind kind) {
    return items.stream().filter(item -> item.kind() == kind).toList();
  }
}
