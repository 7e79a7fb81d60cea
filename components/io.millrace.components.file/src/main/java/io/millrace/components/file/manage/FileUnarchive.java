package io.millrace.components.file.manage;

import io.millrace.api.Action;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.support.storage.LocalFile;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Unpacks files. */
@Palette(
    name = "FileUnarchive",
    family = Help.FAMILY,
    help =
        "Unpacks zip, tar or gzip files into a folder. All are read through first, so one that is damaged, or has an entry that would leave the folder, unpacks nothing.",
    aliases = {"tFileUnarchive", "unzip", "extract"})
public final class FileUnarchive implements Action<FileUnarchive.Settings> {
  public record Settings(
      @Setting(help = "An archive, or a glob of archives.", editor = Editor.PATH) String source,
      @Setting(
              help = "The folder to unpack into, which is created if need be.",
              editor = Editor.PATH)
          String destination,
      @Setting(help = Help.REPLACE, defaultValue = "false") boolean replace,
      @Setting(
              help = "Leave out the folders that the archive's files are in.",
              defaultValue = "false")
          boolean flatten,
      @Setting(help = ArchiveFormat.HELP, advanced = true) @Nullable ArchiveFormat format,
      @Setting(
              help =
                  "The encoding of names that are not marked as UTF-8. Windows uses IBM437 or IBM850.",
              defaultValue = "UTF-8",
              advanced = true)
          Charset encoding,
      @Setting(
              help =
                  "Refuse an archive that unpacks to more than 100 MB and more than this many times its size.",
              defaultValue = "500",
              min = 1,
              advanced = true)
          int maxRatio,
      @Setting(help = Help.ALLOW_EMPTY, defaultValue = "false", advanced = true)
          boolean allowEmpty) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    LocalFile.plan(settings.source(), planner, "source");
    LocalFile.plan(settings.destination(), planner, "destination");
    planner.library("archives");
    planner.counter(Help.FILES);
  }

  @Override
  public void run(Settings settings, RunContext context) throws Exception {
    List<LocalFile> archives = LocalFile.find(settings.source(), settings.allowEmpty(), context);
    try (Unpacker unpacker = new Unpacker(settings, context)) {
      for (LocalFile archive : archives) {
        unpacker.add(archive.path());
      }
      unpacker.finish();
    }
  }
}
