package io.millrace.migrate.sqoop;

import io.millrace.migrate.Entries;
import io.millrace.migrate.SourceFiles;
import io.millrace.migrate.Untranslatable;
import io.millrace.model.check.SecretFinder;
import io.millrace.support.text.Template;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A command's database and cluster as a job's settings, in which variables stand for secrets. */
public final class Endpoints {
  public static final String PASSWORD = "SQOOP_PASSWORD";

  /** Millrace has its own drivers for these, whatever class an old script names. */
  private static final String SHIPPED = "jdbc:(postgresql|mysql|mariadb|sqlserver|h2|sqlite):.*";

  private final Map<String, String> secrets = new LinkedHashMap<>();
  private final Map<String, String> dailyValues = new LinkedHashMap<>();
  private final boolean emitting;
  private final Entries connection = new Entries();
  private final Entries cluster = new Entries();

  public Endpoints(
      Call call, HadoopProperties properties, @Nullable String password, Path directory) {
    emitting = call.has(Flag.EMIT);
    String url = call.require(Flag.CONNECT);
    if (!url.startsWith("jdbc:")) {
      throw new Untranslatable(
          Flag.CONNECT + " takes a JDBC URL, such as jdbc:mysql://host/database");
    }
    connection
        .set("url", replacePasswords(url, Template::escape, own -> hide(PASSWORD, own)))
        .text("user", call.get(Flag.USERNAME))
        .set("password", password == null ? null : hide(PASSWORD, password))
        .text("driverClass", url.matches(SHIPPED) ? null : call.get(Flag.DRIVER));
    if (call.has(Flag.CONNECTION_PARAM_FILE)) {
      connection.set(
          "properties", hidden(read(call.require(Flag.CONNECTION_PARAM_FILE), directory)));
    }
    cluster.set("properties", hidden(properties.ofCluster()));
  }

  /** Rewrites a URL's passwords, and the text between them. */
  static String replacePasswords(
      String url, UnaryOperator<String> text, UnaryOperator<String> password) {
    // Here ${ is no macro, and the finder would pass over a password that holds one.
    List<String> found = new ArrayList<>();
    String[] parts =
        SecretFinder.replacePasswords(
                url.replace("${", "\1{"),
                own -> {
                  found.add(own.replace('\1', '$'));
                  return "\0" + (found.size() - 1) + "\0";
                })
            .split("\0", -1);
    StringBuilder rewritten = new StringBuilder();
    for (int index = 0; index < parts.length; index++) {
      rewritten.append(
          index % 2 == 0
              ? text.apply(parts[index].replace('\1', '$'))
              : password.apply(found.get(Integer.parseInt(parts[index]))));
    }
    return rewritten.toString();
  }

  private static Map<String, String> read(String file, Path directory) {
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(SourceFiles.read(directory.resolve(file))));
    } catch (IOException | IllegalArgumentException | Untranslatable e) {
      throw new Untranslatable(file + ": " + e.getMessage());
    }
    Map<String, String> sorted = new TreeMap<>();
    properties
        .stringPropertyNames()
        .forEach(name -> sorted.put(name, properties.getProperty(name)));
    return sorted;
  }

  private Entries hidden(Map<String, String> properties) {
    Entries entries = new Entries();
    properties.forEach(
        (name, value) ->
            entries.set(
                name,
                SecretFinder.isSecretName(name)
                    ? hide("SQOOP_" + name.toUpperCase(Locale.ROOT).replaceAll("\\W", "_"), value)
                    : Template.escape(value)));
    return entries;
  }

  private String hide(String variable, String secret) {
    String other = secrets.putIfAbsent(variable, secret);
    return other == null || other.equals(secret)
        ? "${env:" + variable + "}"
        : hide(variable + "_2", secret);
  }

  /**
   * Spells a flag's value that tends to differ in each run, so that the cached job still serves.
   */
  String daily(Flag flag, String value) {
    if (emitting) {
      return Template.escape(value);
    }
    dailyValues.put("SQOOP_" + flag.name(), value);
    return "${env:SQOOP_" + flag.name() + "}";
  }

  /** Further variables that the job reads, once it is built. */
  public Map<String, String> dailyValues() {
    return dailyValues;
  }

  public Entries connection() {
    return connection;
  }

  Entries cluster() {
    return cluster;
  }

  /** The variables that the job reads, with their values. */
  public Map<String, String> secrets() {
    return secrets;
  }
}
