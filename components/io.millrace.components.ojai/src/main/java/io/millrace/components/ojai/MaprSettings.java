package io.millrace.components.ojai;

import io.millrace.api.Planner;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Secret;
import io.millrace.api.settings.Setting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How {@code ojai:mapr:} finds the MapR client, and logs in. */
public record MaprSettings(
    @Setting(
            help = "The MapR client's folder. Unless set, it is MAPR_HOME, or else /opt/mapr.",
            editor = Editor.PATH)
        @Nullable String home,
    @Setting(help = "The cluster's distribution.", defaultValue = "mapr") Distribution distribution,
    @Setting(help = "The cluster's version, such as 6.1. A client of another version is refused.")
        @Nullable String version,
    @Setting(
            help =
                "A cluster of the client's conf/mapr-clusters.conf. Unless set, it is the first.")
        @Nullable String cluster,
    @Setting(
            help =
                "How the MapR ticket is had: it exists already, or each run gets one by password or from Kerberos.",
            defaultValue = "ticket")
        Login login,
    @Setting(
            help =
                "The MapR user, or the Kerberos principal. Without one, kerberos uses the ticket cache.",
            shownWhen = "login=password|kerberos")
        @Nullable String user,
    @Setting(help = "The user's or principal's password.", shownWhen = "login=password|kerberos")
        @Nullable Secret password,
    @Setting(
            help = "The principal's keytab, in place of a password.",
            editor = Editor.PATH,
            shownWhen = "login=kerberos")
        @Nullable String keytab,
    @Setting(
            help = "The command that gets a Kerberos ticket.",
            defaultValue = "kinit",
            shownWhen = "login=kerberos",
            advanced = true)
        String kinit,
    @Setting(help = "Further jars and folders that the driver needs.", advanced = true)
        List<String> classPath) {
  static final String HELP = "The MapR client and login, for ojai:mapr:.";
  static final MaprSettings DEFAULTS =
      new MaprSettings(
          null, Distribution.MAPR, null, null, Login.TICKET, null, null, null, "kinit", List.of());

  public enum Distribution {
    MAPR
  }

  public enum Login {
    TICKET,
    PASSWORD,
    KERBEROS
  }

  void plan(Planner planner) {
    if (!planner.isKnown("mapr", "login")) {
      return;
    }
    if (login == Login.TICKET && (user != null || password != null || keytab != null)) {
      planner.problem(
          "a user, password or keytab needs login: password or login: kerberos", "mapr");
    } else if (login == Login.PASSWORD && (user == null || password == null)) {
      planner.problem("login by password needs a user and a password", "mapr", "login");
    } else if (login == Login.KERBEROS && (user == null) != (password == null && keytab == null)) {
      planner.problem(
          "a Kerberos principal (user) and its password or keytab go together", "mapr", "login");
    }
    if (user != null && user.startsWith("-")) {
      planner.problem("a user's name cannot start with '-'", "mapr", "user");
    }
  }
}
