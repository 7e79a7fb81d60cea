package io.millrace.components.file.manage;

import static java.util.Objects.requireNonNullElse;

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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Copies or moves files. */
@Palette(
    name = "FileCopy",
    family = Help.FAMILY,
    help =
        "Copies or moves files into a folder. Each appears whole or not at all, and a moved file is removed only once its copy is on the disk.",
    aliases = {"tFileCopy", "move", "rename"})
public final class FileCopy implements Action<FileCopy.Settings> {
  public record Settings(
      @Setting(help = Help.SOURCE, editor = Editor.PATH) String source,
      @Setting(
              help = "The folder to put them in, which is created if need be.",
              editor = Editor.PATH)
          String destination,
      @Setting(help = "A new name, for a single file.") @Nullable String name,
      @Setting(help = "Remove each file from its old place.", defaultValue = "false") boolean move,
      @Setting(help = Help.REPLACE, defaultValue = "false") boolean replace,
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
    planner.counter(Help.FILES);
    planner.value("DESTINATION_FILEPATH", DataType.STRING);
  }

  @Override
  public void run(Settings settings, RunContext context) throws Exception {
    List<LocalFile> files = LocalFile.find(settings.source(), settings.allowEmpty(), context);
    if (settings.name() != null && files.size() > 1) {
      throw new JobException(
          settings.source()
              + " matches "
              + files.size()
              + " files, which cannot all be named "
              + settings.name());
    }
    Set<Path> sources = new HashSet<>();
    for (LocalFile file : files) {
      sources.add(file.path().toRealPath());
    }
    Map<Path, LocalFile> byTarget = new LinkedHashMap<>();
    for (LocalFile file : files) {
      Path target =
          context
              .path(settings.destination())
              .resolve(requireNonNullElse(settings.name(), file.name()));
      if (Files.exists(target) && sources.contains(target.toRealPath())) {
        throw new JobException(
            target + " is itself one of the source's files; choose another destination");
      }
      LocalFile.requireFree(target, settings.replace());
      byTarget.put(target, file);
    }
    try (Copier copier = new Copier(settings.move(), context)) {
      for (Map.Entry<Path, LocalFile> copy : byTarget.entrySet()) {
        copier.add(copy.getValue(), copy.getKey());
        context.publish("DESTINATION_FILEPATH", copy.getKey().toAbsolutePath().toString());
      }
      copier.flush();
    }
  }
}
