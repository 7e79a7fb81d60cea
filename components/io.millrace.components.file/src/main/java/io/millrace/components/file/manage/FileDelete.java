package io.millrace.components.file.manage;

import io.millrace.api.Action;
import io.millrace.api.JobException;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.support.storage.Failures;
import io.millrace.support.storage.LocalFile;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Deletes files. */
@Palette(
    name = "FileDelete",
    family = Help.FAMILY,
    help =
        "Deletes a file, the files that match a glob, or a folder. Deleting what is not there is no error, and no link is followed.",
    aliases = {"tFileDelete", "remove"})
public final class FileDelete implements Action<FileDelete.Settings> {
  public record Settings(
      @Setting(help = "A file, a glob or a folder.", editor = Editor.PATH) String path,
      @Setting(help = "Permit a folder that is not empty.", defaultValue = "false")
          boolean recursive) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    LocalFile.plan(settings.path(), planner, "path");
    planner.counter(Help.FILES);
  }

  @Override
  public void run(Settings settings, RunContext context) {
    String path = settings.path();
    boolean plain = !path.isEmpty() && LocalFile.mayBeLiteral(path);
    try {
      if (plain && Files.exists(context.path(path), LinkOption.NOFOLLOW_LINKS)) {
        delete(context.path(path), settings.recursive(), context);
        return;
      }
      for (LocalFile file : LocalFile.matching(path, context)) {
        delete(file.path(), false, context);
      }
    } catch (DirectoryNotEmptyException e) {
      throw new JobException(
          path + " is a folder that is not empty; set recursive: true to delete all that it holds",
          e);
    } catch (IOException e) {
      throw Failures.of("delete", path, e);
    }
  }

  private static void delete(Path path, boolean recursive, RunContext context) throws IOException {
    if (!Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      context.count(Help.FILES, Files.deleteIfExists(path) ? 1 : 0);
      return;
    }
    // A context value that is empty by mistake turns ${out}/ into the root, and ./${out} into this.
    Path folder = path.toRealPath();
    if (context.path(".").toRealPath().startsWith(folder)
        || Path.of(System.getProperty("user.home")).startsWith(folder)) {
      throw new JobException(
          "will not delete " + folder + ", which holds the working directory or the home folder");
    }
    try (Stream<Path> tree = recursive ? Files.walk(folder) : Stream.of(folder)) {
      for (Path entry : tree.sorted(Comparator.reverseOrder()).toList()) {
        boolean file = !Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS);
        Files.delete(entry);
        context.count(Help.FILES, file ? 1 : 0);
      }
    }
  }
}
