package io.millrace.components.file.manage;

import io.millrace.api.Action;
import io.millrace.api.JobException;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.data.DataType;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.support.storage.LocalFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Packs files. */
@Palette(
    name = "FileArchive",
    family = Help.FAMILY,
    help = "Packs files into a zip, tar or gzip file, which appears whole or not at all.",
    aliases = {"tFileArchive", "zip", "compress"})
public final class FileArchive implements Action<FileArchive.Settings> {
  public record Settings(
      @Setting(help = Help.SOURCE, editor = Editor.PATH) String source,
      @Setting(help = "The archive to write.", editor = Editor.PATH) String target,
      @Setting(help = ArchiveFormat.HELP, advanced = true) @Nullable ArchiveFormat format,
      @Setting(help = Help.REPLACE, defaultValue = "false") boolean replace,
      @Setting(
              help = Help.ALLOW_EMPTY + " No archive is then written.",
              defaultValue = "false",
              advanced = true)
          boolean allowEmpty) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    LocalFile.plan(settings.source(), planner, "source");
    LocalFile.plan(settings.target(), planner, "target");
    planner.library("archives");
    planner.counter(Help.FILES);
    planner.value("ARCHIVE_FILEPATH", DataType.STRING);
  }

  @Override
  public void run(Settings settings, RunContext context) throws Exception {
    ArchiveFormat format = ArchiveFormat.require(settings.format(), settings.target());
    Path target = context.path(settings.target());
    LocalFile.requireFree(target, settings.replace());
    List<LocalFile> files = new ArrayList<>();
    for (LocalFile file : LocalFile.find(settings.source(), settings.allowEmpty(), context)) {
      if (!Files.exists(target) || !Files.isSameFile(file.path(), target)) {
        files.add(file);
      }
    }
    if (format == ArchiveFormat.GZIP && files.size() > 1) {
      throw new JobException(
          "a gzip file holds one file, and "
              + settings.source()
              + " matches "
              + files.size()
              + "; write a .tar.gz or .zip");
    }
    if (!files.isEmpty()) {
      LocalFile.write(target, context, out -> Packer.pack(files, format, context.threads(), out));
      context.count(Help.FILES, files.size());
      context.publish("ARCHIVE_FILEPATH", target.toAbsolutePath().toString());
    }
  }
}
