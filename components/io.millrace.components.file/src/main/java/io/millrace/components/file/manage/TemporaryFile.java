package io.millrace.components.file.manage;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.Action;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.control.Held;
import io.millrace.api.control.Trait;
import io.millrace.api.data.DataType;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.support.storage.Failures;
import io.millrace.support.storage.ScratchFiles;
import io.millrace.support.storage.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file for one run. */
@Palette(
    name = "TemporaryFile",
    family = Help.FAMILY,
    help =
        "Creates an empty file that only this user can read, and deletes it when the job ends. Later subjobs find it at ${ID.FILEPATH}.",
    aliases = {"tCreateTemporaryFile"})
public final class TemporaryFile implements Action<TemporaryFile.Settings> {
  public record Settings(
      @Setting(help = "How the name ends.", defaultValue = ".tmp") String suffix,
      @Setting(help = "How the name starts.", defaultValue = "millrace", advanced = true)
          String prefix,
      @Setting(
              help = "Where to create it, if not in the system's temporary folder.",
              editor = Editor.PATH,
              advanced = true)
          @Nullable String folder,
      @Setting(help = "Leave it there when the job ends.", defaultValue = "false") boolean keep) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.REPEATABLE;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    if ((settings.prefix() + settings.suffix()).matches(".*[/\\\\].*")) {
      planner.problem("prefix and suffix are parts of a name; put the folder in 'folder'");
    }
    planner.value("FILEPATH", DataType.STRING);
  }

  @Override
  public void run(Settings settings, RunContext context) throws Exception {
    String folder = requireNonNullElse(settings.folder(), System.getProperty("java.io.tmpdir"));
    try {
      Path parent =
          settings.folder() == null && !settings.keep()
              ? ScratchFolder.of(context)
              : Files.createDirectories(context.path(folder).toAbsolutePath());
      Path file =
          settings.keep() || settings.folder() == null
              ? Files.createTempFile(parent, settings.prefix(), settings.suffix())
              : context
                  .sharedInJob(
                      List.of(ScratchFiles.class, parent),
                      ScratchFiles.class,
                      () -> new ScratchFiles(parent))
                  .create(settings.prefix(), settings.suffix());
      if (!settings.keep()) {
        context.control().hold(new Made(context.componentId()));
      }
      context.publish("FILEPATH", file.toString());
    } catch (IOException e) {
      throw Failures.of("create a file in", folder, e);
    }
  }

  private record Made(String component) implements Held {
    @Override
    public List<String> unsaved() {
      return List.of(component);
    }
  }
}
