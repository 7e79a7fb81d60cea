package io.millrace.components.services.sftp;

import io.millrace.api.Action;
import io.millrace.api.JobException;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.support.storage.LocalFile;
import java.nio.file.Path;
import java.util.List;

/** Downloads files. */
@Palette(
    name = "SftpGet",
    family = "Services",
    help = "Fetches files from an SFTP server into a folder. Each appears whole or not at all.",
    aliases = {"tFTPGet", "tSCPGet", "download"})
public final class SftpGet implements Action<SftpGet.Settings> {
  public record Settings(
      @Setting(help = SftpServer.HELP) SftpServer server,
      @Setting(
              help =
                  "A file on the server, whose name may have * and ?, or a folder for the files in it.")
          String source,
      @Setting(
              help = "The folder to put them in, which is created if need be.",
              editor = Editor.PATH)
          String destination,
      @Setting(
              help =
                  "Write over a file that exists. Otherwise that fails the job, before anything is fetched.",
              defaultValue = "false")
          boolean replace,
      @Setting(
              help = "Delete each file from the server once its copy is on the disk.",
              defaultValue = "false")
          boolean move,
      @Setting(
              help = "Permit a source that matches no file.",
              defaultValue = "false",
              advanced = true)
          boolean allowEmpty) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    settings.server().plan(planner);
    LocalFile.plan(settings.destination(), planner, "destination");
  }

  @Override
  public void run(Settings settings, RunContext context) throws Exception {
    try (Sftp sftp = Sftp.connect(settings.server(), context)) {
      String source =
          sftp.isFolder(settings.source()) ? settings.source() + "/*" : settings.source();
      int slash = source.lastIndexOf('/');
      String folder = slash < 0 ? "." : source.substring(0, slash);
      List<String> names = sftp.list(folder, source.substring(slash + 1));
      if (names.isEmpty() && !settings.allowEmpty()) {
        throw new JobException(
            "no file on "
                + settings.server().host()
                + " matches "
                + settings.source()
                + "; correct the path, or set allowEmpty if that may happen");
      }
      Path destination = context.path(settings.destination());
      for (String name : names) {
        LocalFile.requireFree(destination.resolve(name), settings.replace());
      }
      for (String name : names) {
        fetch(sftp, folder + "/" + name, destination.resolve(name), settings, context);
        context.count(SftpServer.FILES, 1);
      }
    }
  }

  private static void fetch(
      Sftp sftp, String path, Path target, Settings settings, RunContext context) throws Exception {
    String before = sftp.version(path);
    Runnable requireUnchanged =
        () -> {
          // Some servers remove a file once it has been fetched.
          if (!List.of(before, "").contains(sftp.version(path))) {
            throw new JobException(
                "%s on %s changed while it was fetched, and stays there; run the job again when its writer has ended"
                    .formatted(path, settings.server().host()));
          }
        };
    LocalFile.write(
        target,
        context,
        out -> {
          sftp.read(path, out);
          if (settings.move()) {
            requireUnchanged.run();
          }
        });
    if (settings.move()) {
      requireUnchanged.run();
      sftp.delete(path);
    }
  }
}
