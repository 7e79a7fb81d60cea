package io.millrace.support.hadoop;

import io.millrace.api.JobException;
import io.millrace.api.settings.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import javax.security.auth.login.LoginException;
import org.apache.hadoop.security.authentication.util.KerberosUtil;
import org.jspecify.annotations.Nullable;

/** What a login proves itself with, once the settings and the environment have had their say. */
final class KerberosCredentials {
  private static final String CONFIG_PROPERTY = "java.security.krb5.conf";

  private final @Nullable Secret password;
  private final @Nullable Path keytab;
  private final @Nullable Path ticketCache;
  private final @Nullable String principal;

  KerberosCredentials(Kerberos settings, Surroundings surroundings) {
    String config = either(settings.configFile(), surroundings.variable("KRB5_CONFIG"));
    if (config != null) {
      System.setProperty(CONFIG_PROPERTY, file("krb5.conf", config, surroundings).toString());
    }
    password = settings.password();
    String keys = settings.keytab();
    String cache = settings.ticketCache();
    if (password == null && keys == null && cache == null) {
      keys = surroundings.variable("KRB5_CLIENT_KTNAME");
      cache = keys == null ? surroundings.variable("KRB5CCNAME") : null;
    }
    keytab = keys == null ? null : file("keytab", keys, surroundings);
    ticketCache = cache == null ? null : file("ticket cache", cache, surroundings);
    principal =
        settings.principal() == null && keytab != null ? ownerOf(keytab) : settings.principal();
  }

  private static @Nullable String either(@Nullable String first, @Nullable String second) {
    return first == null ? second : first;
  }

  private static Path file(String what, String name, Surroundings surroundings) {
    if (name.matches("(KEYRING|KCM|DIR|API|MEMORY):.*")) {
      throw new JobException(
          "Java reads a Kerberos "
              + what
              + " only from a file, and "
              + name
              + " is none; run kinit -c FILE:PATH and set KRB5CCNAME to that");
    }
    Path file = surroundings.path(name.replaceFirst("^FILE:", ""));
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw new JobException("the Kerberos " + what + " " + file + " is missing or unreadable");
    }
    return file;
  }

  private static String ownerOf(Path keytab) {
    String[] names;
    try {
      names = KerberosUtil.getPrincipalNames(keytab.toString(), Pattern.compile(".*"));
    } catch (IOException | RuntimeException e) {
      throw new JobException(keytab + " is not a keytab", e);
    }
    if (names.length != 1) {
      throw new JobException(
          "the keytab "
              + keytab
              + " holds the keys of "
              + Arrays.toString(names)
              + "; set principal to one");
    }
    return names[0];
  }

  @Nullable Path keytab() {
    return keytab;
  }

  @Nullable Secret password() {
    return password;
  }

  /** The options of the JDK's login module. */
  Map<String, String> loginOptions() {
    Map<String, String> options = new HashMap<>();
    options.put("refreshKrb5Config", "true");
    options.put("doNotPrompt", String.valueOf(password == null));
    if (principal != null) {
      options.put("principal", principal);
    }
    if (keytab != null) {
      options.put("useKeyTab", "true");
      options.put("keyTab", keytab.toString());
    } else if (password == null) {
      options.put("useTicketCache", "true");
      if (ticketCache != null) {
        options.put("ticketCache", ticketCache.toString());
      }
    }
    return options;
  }

  String explain(LoginException failure) {
    return "the Kerberos login"
        + (principal == null ? "" : " of " + principal)
        + " failed: "
        + reason(failure);
  }

  private String reason(LoginException failure) {
    String message = String.valueOf(failure.getMessage()).strip();
    if (failure.getCause() instanceof IOException) {
      return "the KDC that krb5.conf names does not answer (" + message + ")";
    }
    if (message.startsWith("Unable to obtain")) {
      return keytab != null
          ? "the keytab " + keytab + " has no key for that principal"
          : "there is no valid ticket in "
              + (ticketCache == null ? "the default cache" : ticketCache)
              + "; run kinit, or set a keytab or password under kerberos";
    }
    if (message.matches("(?is).*(pre-authentication|integrity check|checksum failed).*")) {
      return keytab == null ? "the password is wrong" : "the key in " + keytab + " is out of date";
    }
    return message.contains("Cannot locate")
        ? message + "; set configFile or KRB5_CONFIG to the realm's krb5.conf"
        : message;
  }
}
