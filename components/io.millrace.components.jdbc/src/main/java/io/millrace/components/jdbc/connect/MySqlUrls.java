package io.millrace.components.jdbc.connect;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Has MariaDB's driver take a {@code jdbc:mysql:} URL as MySQL's own driver would. */
final class MySqlUrls {
  private MySqlUrls() {}

  static boolean standsIn(Driver driver, String url) {
    return url.startsWith("jdbc:mysql:") && driver.getClass().getName().startsWith("org.mariadb.");
  }

  /** MySQL's driver takes TLS where the server offers it, and MySQL's default login needs it. */
  static @Nullable Connection connect(Driver mariaDb, String url, Properties properties)
      throws SQLException {
    String ownUrl = url.replaceFirst("mysql", "mariadb");
    if (!(url + properties.keySet()).matches("(?is).*(sslMode|useSsl).*")) {
      Properties encrypted = new Properties();
      encrypted.putAll(properties);
      encrypted.setProperty("sslMode", "trust");
      try {
        return mariaDb.connect(ownUrl, encrypted);
      } catch (SQLException e) {
        boolean required = (url + properties).matches("(?is).*requireSsl=(true|yes).*");
        if (required || !String.valueOf(e.getMessage()).contains("ssl not enabled in the server")) {
          throw e;
        }
      }
    }
    return mariaDb.connect(ownUrl, properties);
  }
}
