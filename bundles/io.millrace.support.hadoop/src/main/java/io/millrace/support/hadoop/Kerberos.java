package io.millrace.support.hadoop;

import io.millrace.api.Planner;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Secret;
import io.millrace.api.settings.Setting;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Kerberos login: by password, by keytab, or else by the ticket that kinit has cached. */
public record Kerberos(
    @Setting(
            help =
                "Who logs in, such as etl@EXAMPLE.COM. Unless set, the one that the keytab or ticket cache holds.")
        @Nullable String principal,
    @Setting(help = "The principal's password.") @Nullable Secret password,
    @Setting(help = "A file with the principal's keys.", editor = Editor.PATH)
        @Nullable String keytab,
    @Setting(
            help = "The file that kinit wrote. Unless set, KRB5CCNAME or the system's default.",
            editor = Editor.PATH,
            advanced = true)
        @Nullable String ticketCache,
    @Setting(
            help = "The file that names the realm's KDC. Unless set, KRB5_CONFIG or the system's.",
            label = "krb5.conf",
            editor = Editor.PATH,
            advanced = true)
        @Nullable String configFile) {
  /** The login that the environment describes. */
  public static final Kerberos DEFAULT = new Kerberos(null, null, null, null, null);

  /** Reports settings that do not go together, at the path of this record. */
  public void check(Planner planner, Object... path) {
    if (Stream.of(password, keytab, ticketCache).filter(Objects::nonNull).count() > 1) {
      planner.problem("set only one of password, keytab and ticketCache", path);
    }
    if (password != null && principal == null) {
      planner.problem("a password needs a principal", path);
    }
  }
}
