package io.millrace.components.services.sftp;

import io.millrace.api.Action;
import io.millrace.api.JobException;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.support.storage.LocalFile;
import java.io.IOException;
import java.util.List;

/** Uploads files. */
@Palette(
    name = "SftpPut",
    family = "Services",
    help =
        "Sends files to a folder on an SFTP server. Each gets its name only when it is complete.",
    aliases = {"tFTPPut", "tSCPPut", "upload"})
public final class SftpPut implements Action<SftpPut.Settings> {
  public record Settings(
      @Setting(help = SftpServer.HELP) SftpServer server,
      @Setting(
              help = "A file, a glob, or a folder with all that is below it.",
              editor = Editor.PATH)
          String source,
      @Setting(help = "The folder on the server, which is created if need be.", defaultValue = ".")
          String destination,
      @Setting(
              help =
                  "Write over a file that exists. Otherwise that fails the job, before anything is sent.",
              defaultValue = "false")
          boolean replace,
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
    LocalFile.plan(settings.source(), planner, "source");
  }

  @Override
  public void run(Settings settings, RunContext context) throws IOException {
    List<LocalFile> files = LocalFile.find(settings.source(), settings.allowEmpty(), context);
    String folder =
        settings.destination().isEmpty() || settings.destination().endsWith("/")
            ? settings.destination()
            : settings.destination() + "/";
    try (Sftp sftp = Sftp.connect(settings.server(), context);
        Uploads uploads = new Uploads(sftp, context::note)) {
      for (LocalFile file : files) {
        if (!settings.replace() && sftp.exists(folder + file.name())) {
          throw new JobException(
              folder
                  + file.name()
                  + " exists on "
                  + settings.server().host()
                  + ", so nothing was sent; set replace: true to write over it");
        }
      }
      for (LocalFile file : files) {
        uploads.send(file.path(), folder + file.name(), settings.replace());
        context.count(SftpServer.FILES, 1);
      }
    }
  }
}
