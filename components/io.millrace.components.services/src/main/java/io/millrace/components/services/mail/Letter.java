package io.millrace.components.services.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.support.storage.LocalFile;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** Writes a {@link SendMail}'s message, and hands it to the server. */
final class Letter {
  private Letter() {}

  static void send(SendMail.Settings settings, RunContext context) throws IOException {
    MailServer server = settings.server();
    try {
      MimeMessage message = write(settings, context);
      if (server.password() == null) {
        Transport.send(message);
      } else {
        Transport.send(message, server.user(), server.password().reveal());
      }
    } catch (AddressException e) {
      throw new JobException("'" + e.getRef() + "' is no e-mail address: " + e.getMessage(), e);
    } catch (MessagingException e) {
      throw new JobException(
          "cannot send the mail through "
              + server.host()
              + ":"
              + server.actualPort()
              + ": "
              + reason(e),
          e);
    }
  }

  private static String reason(MessagingException failure) {
    if (failure instanceof AuthenticationFailedException) {
      return "it refused the login";
    }
    String text = String.valueOf(failure.getMessage()).strip();
    if (text.startsWith("STARTTLS is required")) {
      return "it offers no encryption; set security: none if the network can be trusted";
    }
    return failure.getCause() == null
        ? text
        : text + ": " + String.valueOf(failure.getCause().getMessage()).strip();
  }

  private static MimeMessage write(SendMail.Settings settings, RunContext context)
      throws MessagingException, IOException {
    MimeMessage message = new MimeMessage(Session.getInstance(properties(settings.server())));
    message.addFrom(addresses(List.of(settings.sender())));
    message.setRecipients(Message.RecipientType.TO, addresses(settings.to()));
    message.setRecipients(Message.RecipientType.CC, addresses(settings.cc()));
    message.setRecipients(Message.RecipientType.BCC, addresses(settings.bcc()));
    message.setSubject(oneLine(settings.subject()), UTF_8.name());
    MimeBodyPart text = new MimeBodyPart();
    text.setText(settings.message(), UTF_8.name());
    MimeMultipart parts = new MimeMultipart(text);
    for (String path : settings.attachments()) {
      for (LocalFile file : LocalFile.find(path, settings.allowEmpty(), context)) {
        MimeBodyPart attachment = new MimeBodyPart();
        // Base64 even for text, whose line ends mail would otherwise change.
        attachment.attachFile(file.path().toFile(), "application/octet-stream", "base64");
        parts.addBodyPart(attachment);
      }
    }
    if (parts.getCount() == 1) {
      message.setText(settings.message(), UTF_8.name());
    } else {
      message.setContent(parts);
    }
    return message;
  }

  private static InternetAddress[] addresses(List<String> entries)
      throws AddressException, IOException {
    InternetAddress[] addresses = InternetAddress.parse(oneLine(String.join(",", entries)), true);
    for (InternetAddress address : addresses) {
      address.validate();
      address.setPersonal(address.getPersonal(), UTF_8.name());
    }
    return addresses;
  }

  private static String oneLine(String text) {
    return text.replaceAll("\\R+", " ");
  }

  private static Properties properties(MailServer server) {
    Map<String, Object> smtp =
        Map.of(
            "host",
            server.host(),
            "port",
            server.actualPort(),
            "starttls.enable",
            server.security() == MailServer.Security.STARTTLS,
            "starttls.required",
            server.security() == MailServer.Security.STARTTLS,
            "ssl.enable",
            server.security() == MailServer.Security.TLS,
            "ssl.checkserveridentity",
            true,
            "connectiontimeout",
            server.timeout() * 1000,
            "timeout",
            server.timeout() * 1000,
            "writetimeout",
            server.timeout() * 1000);
    Properties properties = new Properties();
    smtp.forEach((key, value) -> properties.setProperty("mail.smtp." + key, value.toString()));
    return properties;
  }
}
