package io.millrace.components.services.mail;

import io.millrace.api.settings.Repository;
import io.millrace.api.settings.Secret;
import io.millrace.api.settings.Setting;
import org.jspecify.annotations.Nullable;

/** An SMTP server and the login to it. */
@Repository("mail")
public record MailServer(
    @Setting(help = "The server's name or address.") String host,
    @Setting(
            help = "The server's port. Unless set, 587 for starttls, 465 for tls and 25 for none.",
            min = 1,
            max = 65535)
        @Nullable Integer port,
    @Setting(
            help = "How the connection is encrypted. Java must trust the server's certificate.",
            defaultValue = "starttls")
        Security security,
    @Setting(help = "The user to log in as.") @Nullable String user,
    @Setting(help = "The user's password.") @Nullable Secret password,
    @Setting(
            help = "The seconds to wait for a silent server.",
            defaultValue = "60",
            min = 1,
            max = 86400,
            advanced = true)
        int timeout) {

  /** The kinds of encryption, each with its usual port. */
  public enum Security {
    STARTTLS(587),
    TLS(465),
    NONE(25);

    private final int port;

    Security(int port) {
      this.port = port;
    }
  }

  int actualPort() {
    return port != null ? port : security.port;
  }
}
