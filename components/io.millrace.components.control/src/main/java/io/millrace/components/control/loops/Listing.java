package io.millrace.components.control.loops;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds and sorts what a FileList lists. */
final class Listing {
  record Entry(Path path, long size, Instant modified) {
    String name() {
      return String.valueOf(path.getFileName());
    }
  }

  private final FileList.Settings settings;
  private final List<Pattern> wanted = new ArrayList<>();
  private final List<Pattern> unwanted = new ArrayList<>();
  private final List<Entry> found = new ArrayList<>();

  Listing(FileList.Settings settings) {
    this.settings = settings;
    settings.masks().forEach(mask -> wanted.add(pattern(mask, settings)));
    settings.exclude().forEach(mask -> unwanted.add(pattern(mask, settings)));
  }

  static Pattern pattern(String mask, FileList.Settings settings) {
    String regex =
        settings.regex()
            ? mask
            : Arrays.stream(mask.split("\\*+", -1))
                .map(part -> Pattern.quote(part).replace("?", "\\E.\\Q"))
                .collect(Collectors.joining(".*"));
    int ignoringCase = Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;
    return Pattern.compile(regex, Pattern.DOTALL | (settings.caseSensitive() ? 0 : ignoringCase));
  }

  List<Entry> of(Path folder) throws IOException {
    add(folder);
    Comparator<Entry> byPath = Comparator.comparing(Entry::path);
    Comparator<Entry> order =
        switch (settings.orderBy()) {
          case PATH -> byPath;
          case NAME -> Comparator.comparing(Entry::name).thenComparing(byPath);
          case SIZE -> Comparator.comparingLong(Entry::size).thenComparing(byPath);
          case MODIFIED -> Comparator.comparing(Entry::modified).thenComparing(byPath);
        };
    found.sort(settings.descending() ? order.reversed() : order);
    return found;
  }

  private void add(Path folder) throws IOException {
    try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
      for (Path child : children) {
        String name = String.valueOf(child.getFileName());
        if (name.startsWith(".") && !settings.hidden()) {
          continue;
        }
        if ((wanted.isEmpty() || matches(name, wanted)) && !matches(name, unwanted)) {
          consider(child);
        }
        if (settings.recursive() && Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
          add(child);
        }
      }
    }
  }

  private void consider(Path path) throws IOException {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      if (settings.entries()
          != (file.isDirectory() ? FileList.Entries.FILES : FileList.Entries.DIRECTORIES)) {
        found.add(
            new Entry(
                path, file.isDirectory() ? 0 : file.size(), file.lastModifiedTime().toInstant()));
      }
    } catch (NoSuchFileException gone) {
      // It was moved away just now, or is a link that leads nowhere.
    }
  }

  private static boolean matches(String name, List<Pattern> patterns) {
    return patterns.stream().anyMatch(pattern -> pattern.matcher(name).matches());
  }
}
