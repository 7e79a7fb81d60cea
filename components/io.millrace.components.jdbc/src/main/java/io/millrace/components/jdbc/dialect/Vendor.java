package io.millrace.components.jdbc.dialect;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The databases that have a dialect of their own, and all others. */
public enum Vendor {
  POSTGRESQL("org.postgresql.Driver", "postgresql", "jdbc:postgresql:"),
  MYSQL("org.mariadb.jdbc.Driver", "mariadb", "jdbc:mariadb:", "jdbc:mysql:"),
  H2("org.h2.Driver", "h2", "jdbc:h2:"),
  SQLITE("org.sqlite.JDBC", "sqlite", "jdbc:sqlite:"),
  SQL_SERVER("com.microsoft.sqlserver.jdbc.SQLServerDriver", "sqlserver", "jdbc:sqlserver:"),
  ORACLE("oracle.jdbc.OracleDriver", null, "jdbc:oracle:"),
  GENERIC(null, null);

  private final @Nullable String driverClass;
  private final @Nullable String library;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> prefixes;

  Vendor(@Nullable String driverClass, @Nullable String library, String... prefixes) {
    this.driverClass = driverClass;
    this.library = library;
    this.prefixes = List.of(prefixes);
  }

  public static Vendor of(String url) {
    for (Vendor vendor : values()) {
      for (String prefix : vendor.prefixes) {
        if (url.startsWith(prefix)) {
          return vendor;
        }
      }
    }
    return GENERIC;
  }

  public @Nullable String driverClass() {
    return driverClass;
  }

  /** The library that holds the driver, or null if Millrace does not ship one. */
  public @Nullable String library() {
    return library;
  }

  public Dialect newDialect() {
    return switch (this) {
      case POSTGRESQL -> new PostgresDialect();
      case MYSQL -> new MySqlDialect();
      case H2 -> new H2Dialect();
      case SQLITE -> new SqliteDialect();
      case SQL_SERVER -> new SqlServerDialect();
      case ORACLE -> new OracleDialect();
      case GENERIC -> new Dialect();
    };
  }
}
