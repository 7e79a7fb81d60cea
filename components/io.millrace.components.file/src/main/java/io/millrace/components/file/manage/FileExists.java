package io.millrace.components.file.manage;

import io.millrace.api.Action;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.control.Trait;
import io.millrace.api.data.DataType;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.support.storage.LocalFile;
import java.nio.file.Files;

/** Looks for a file. */
@Palette(
    name = "FileExists",
    family = Help.FAMILY,
    help =
        "Looks for a file, a folder or a match of a glob, for a trigger such as when: globals.ID.EXISTS.",
    aliases = {"tFileExist"})
public final class FileExists implements Action<FileExists.Settings> {
  public record Settings(
      @Setting(help = "A file, a folder or a glob.", editor = Editor.PATH) String path) {}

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
    LocalFile.plan(settings.path(), planner, "path");
    planner.value("EXISTS", DataType.BOOLEAN);
    planner.value("FILENAME", DataType.STRING);
  }

  @Override
  public void run(Settings settings, RunContext context) {
    String path = settings.path();
    boolean plain = LocalFile.mayBeLiteral(path);
    boolean exists =
        !path.isEmpty()
            && ((plain && Files.exists(context.path(path)))
                || !LocalFile.matching(path, context).isEmpty());
    context.publish("EXISTS", exists);
    context.publish("FILENAME", path);
  }
}
