package io.millrace.components.services.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.components.services.Examples;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import jakarta.mail.BodyPart;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.subethamail.smtp.auth.EasyAuthenticationHandlerFactory;
import org.subethamail.smtp.auth.LoginFailedException;
import org.subethamail.smtp.helper.SimpleMessageListener;
import org.subethamail.smtp.server.SMTPServer;

class SendMailTest {
  private final List<MimeMessage> received = new CopyOnWriteArrayList<>();
  private final List<String> recipients = new CopyOnWriteArrayList<>();

  @TempDir Path folder;
  private SMTPServer server;
  private Workspace workspace;

  @BeforeEach
  void start() {
    server =
        SMTPServer.port(0)
            .bindAddress(InetAddress.getLoopbackAddress())
            .hostName("localhost")
            .requireAuth()
            .authenticationHandlerFactory(
                new EasyAuthenticationHandlerFactory(
                    (user, password, context) -> {
                      if (!password.equals("letter box")) {
                        throw new LoginFailedException();
                      }
                    }))
            .simpleMessageListener(
                new SimpleMessageListener() {
                  @Override
                  public boolean accept(String from, String recipient) {
                    return !recipient.startsWith("nobody");
                  }

                  @Override
                  public void deliver(String from, String recipient, InputStream data)
                      throws IOException {
                    try {
                      received.add(new MimeMessage(Session.getInstance(new Properties()), data));
                      recipients.add(recipient);
                    } catch (MessagingException e) {
                      throw new IOException(e);
                    }
                  }
                })
            .build();
    server.start();
    workspace = new Workspace(folder).env("MAIL_PASSWORD", "letter box");
    workspace.write("millrace.yaml", "");
    describe("security: none\n");
  }

  @AfterEach
  void stop() {
    server.stop();
  }

  private void describe(String more) {
    workspace.write(
        "mail/office.yaml",
        "host: 127.0.0.1\nport: "
            + server.getPortAllocated()
            + "\nuser: etl\npassword: ${env:MAIL_PASSWORD}\n"
            + more);
  }

  private Result send(String settings) {
    return workspace.run(
        "components:\n  mail: {type: SendMail, server: office, sender: Jörg <etl@example.org>, "
            + settings
            + "}\n");
  }

  @Test
  void textStaysTextAndHiddenRecipientsStayHidden() throws Exception {
    send("to: 'a@example.org, b@example.org', bcc: c@example.org, subject: \"Grüße\\r\\nBcc: d@example.org\", message: <b>€</b>")
        .succeeds();

    assertThat(recipients)
        .containsExactlyInAnyOrder("a@example.org", "b@example.org", "c@example.org");
    MimeMessage message = received.get(0);
    assertThat(message.getSubject()).isEqualTo("Grüße Bcc: d@example.org");
    assertThat(message.getHeader("Bcc")).isNull();
    assertThat(((InternetAddress) message.getFrom()[0]).getPersonal()).isEqualTo("Jörg");
    assertThat(message.isMimeType("text/plain")).isTrue();
    assertThat(message.getContent().toString().strip()).isEqualTo("<b>€</b>");
  }

  @Test
  void theReferencesExampleAttachesAFileByteForByte() throws Exception {
    workspace.write("data/sales.csv", "a\nb\r\n");

    workspace.run(Examples.of("SendMail")).succeeds();

    BodyPart attachment = ((MimeMultipart) received.get(0).getContent()).getBodyPart(1);
    assertThat(attachment.getFileName()).isEqualTo("sales.csv");
    assertThat(attachment.getInputStream()).hasBinaryContent("a\nb\r\n".getBytes(UTF_8));
  }

  @Test
  void aFailureNamesItsCauseAndSendsNothing() {
    send("to: [a@example.org, nobody@example.org], subject: s").exits(1).says("nobody@example.org");
    send("to: ann, subject: s").exits(1).says("'ann' is no e-mail address");
    workspace.env("MAIL_PASSWORD", "wrong one");
    send("to: a@example.org, subject: s").exits(1).says("refused the login");
    describe("");
    send("to: a@example.org, subject: s").exits(1).says("offers no encryption");

    assertThat(received).isEmpty();
  }
}
