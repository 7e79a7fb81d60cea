package io.millrace.components.services.mail;

import io.millrace.api.Action;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import java.io.IOException;
import java.util.List;

/** Sends a message. */
@Palette(
    name = "SendMail",
    family = "Services",
    help =
        "Sends an e-mail through an SMTP server. If the server refuses one recipient, nobody gets it.",
    aliases = {"tSendMail", "email", "smtp"})
public final class SendMail implements Action<SendMail.Settings> {
  public record Settings(
      @Setting(help = "The server, or the name of a file in mail/.") MailServer server,
      @Setting(help = "The sender's address, with or without a name before it.") String sender,
      @Setting(help = "The recipients. An entry may list several, with commas between.", min = 1)
          List<String> to,
      @Setting(help = "Those who get a copy.", advanced = true) List<String> cc,
      @Setting(help = "Those who get a copy that the others do not see.", advanced = true)
          List<String> bcc,
      @Setting(help = "The subject. Line breaks in it become spaces.") String subject,
      @Setting(
              help = "The text, which is sent as plain text.",
              editor = Editor.TEXT,
              defaultValue = "")
          String message,
      @Setting(help = "Files to attach: each a file, a glob or a folder.", editor = Editor.PATH)
          List<String> attachments,
      @Setting(
              help = "Permit an attachment that matches no file.",
              defaultValue = "false",
              advanced = true)
          boolean allowEmpty) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    if ((settings.server().user() == null) != (settings.server().password() == null)) {
      planner.problem("give both user and password", "server");
    }
    planner.library("mail");
  }

  @Override
  public void run(Settings settings, RunContext context) throws IOException {
    Letter.send(settings, context);
  }
}
