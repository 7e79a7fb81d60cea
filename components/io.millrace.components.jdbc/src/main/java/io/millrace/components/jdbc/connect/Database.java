package io.millrace.components.jdbc.connect;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.components.jdbc.dialect.Dialect;
import io.millrace.components.jdbc.dialect.Vendor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A database that a component can connect to, and whose failures it can explain. */
public final class Database {
  private static final String DEFAULT_FILE = "database";
  private static final Pattern LINE_BREAK = Pattern.compile("\\.?\\s*\n\\s*");

  private static final Duration WAIT_FOR_A_FILE = Duration.ofMinutes(1);

  private final ConnectionSettings settings;
  private final @Nullable RunContext context;
  private final Function<String, Path> paths;
  private final Dialect dialect;
  private final String url;
  private final String identity;
  private final @Nullable Path file;
  private final List<String> secrets;
  private @Nullable Driver driver;

  private Database(ConnectionSettings settings, @Nullable RunContext context, boolean isDefault) {
    // The default database's path changes when its project is moved.
    identity =
        isDefault
            ? DEFAULT_FILE
            : Urls.mask(settings.url(), Urls.secrets(settings.url())) + " " + settings.user();
    this.settings = settings;
    this.context = context;
    paths = context == null ? Path::of : context::path;
    dialect = ConnectionSettings.vendor(settings).newDialect();
    String path = Urls.file(settings.url());
    if (path == null) {
      url = settings.url();
      file = null;
    } else {
      Path absolute = paths.apply(path).toAbsolutePath().normalize();
      url = Urls.withFile(settings.url(), path, absolute);
      file = Vendor.of(url) == Vendor.H2 ? Path.of(absolute + ".mv.db") : absolute;
    }
    secrets = Urls.secrets(url);
    if (settings.password() != null) {
      secrets.add(settings.password().reveal());
    }
    for (Map.Entry<String, String> property : settings.properties().entrySet()) {
      if (Urls.isSecretName(property.getKey())) {
        secrets.add(property.getValue());
      }
    }
  }

  /** The database of a connection outside any job. Its paths start at the working directory. */
  public static Database of(ConnectionSettings settings) {
    return new Database(settings, null, false);
  }

  /** The database of a component: with no settings, an H2 file in the state directory. */
  public static Database of(@Nullable ConnectionSettings settings, RunContext context) {
    boolean isDefault = settings == null;
    if (settings == null) {
      Path path = context.stateDirectory().resolve(DEFAULT_FILE).toAbsolutePath();
      String url = "jdbc:h2:" + path + ";TRACE_LEVEL_FILE=0";
      settings = new ConnectionSettings(url, "sa", null, Map.of(), null, null, null, null);
    }
    Database database = new Database(settings, context, isDefault);
    for (String secret : database.secrets) {
      context.mask(secret);
    }
    return database;
  }

  public Dialect dialect() {
    return dialect;
  }

  /** Whether it is a file that this process opens itself. */
  public boolean isFile() {
    return file != null;
  }

  /** Whether its URL would mean another server on another machine. */
  public boolean isOnThisMachine() {
    return url.matches("(?is).*(//|@)(localhost|127\\.[\\d.]+|\\[::1])?([:/;?].*)?");
  }

  /** Equal for the connection settings that share a transaction. */
  public List<Object> key() {
    return List.of("jdbc", url, requireNonNullElse(settings.user(), ""), settings.properties());
  }

  /** Names the database and user for what outlives a run: the same after a password changes. */
  public String identity() {
    return identity;
  }

  /** Connects without creating an embedded database, which would only hide a wrong path. */
  public Session openExisting() {
    if (file != null && !Files.exists(file)) {
      throw new JobException("the database file " + file + " does not exist");
    }
    return open();
  }

  public Session open() {
    return new Session(this, connect());
  }

  /** Returns a new connection that does not commit by itself. */
  public Connection connect() {
    if (!url.startsWith("jdbc:")) {
      throw new JobException(Diagnosis.URL_HINT);
    }
    try {
      Connection connection = connectWhenFree();
      try {
        dialect.configure(connection);
        connection.setAutoCommit(false);
      } catch (SQLException e) {
        connection.close();
        throw e;
      }
      return connection;
    } catch (SQLException e) {
      String cause = Diagnosis.ofConnecting(e);
      throw cannotConnect(cause == null ? reason(e) : cause + " (" + reason(e) + ")");
    } catch (JobException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw cannotConnect(Urls.mask(e.toString(), secrets));
    }
  }

  /** One process at a time can have an H2 file, so a run waits for its turn. */
  private Connection connectWhenFree() throws IOException, SQLException {
    long start = System.nanoTime();
    for (boolean first = true; ; first = false) {
      try {
        return connectThrough(driver());
      } catch (SQLException e) {
        if (context == null
            || file == null
            || !Diagnosis.isFileInUse(e)
            || Thread.currentThread().isInterrupted()
            || System.nanoTime() - start > WAIT_FOR_A_FILE.toNanos()) {
          throw e;
        }
        if (first) {
          context.warn("another process has " + file + " open; waiting up to a minute for it");
        }
        LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
      }
    }
  }

  /** It has no cause, since the driver's own messages may hold the URL. */
  private JobException cannotConnect(String why) {
    return new JobException("cannot connect to " + this + ": " + why);
  }

  private synchronized Driver driver() throws IOException, SQLException {
    if (driver == null) {
      driver = Drivers.find(settings, paths);
      if (!dialect.has(Dialect.Trait.EMBEDDED)) {
        Drivers.silence(driver);
      } else if (context != null) {
        SqliteLibrary.load(driver, context);
      }
    }
    return driver;
  }

  private Connection connectThrough(Driver chosen) throws IOException, SQLException {

    Properties properties = new Properties();
    for (Map.Entry<String, String> own : dialect.driverProperties(chosen.getClass()).entrySet()) {
      if (!isSetByUser(own.getKey())) {
        properties.setProperty(own.getKey(), own.getValue());
      }
    }
    properties.putAll(settings.properties());
    if (settings.user() != null) {
      properties.setProperty("user", settings.user());
    }
    if (settings.password() != null) {
      properties.setProperty("password", settings.password().reveal());
    }
    if (file != null && file.getParent() != null && !Files.isDirectory(file.getParent())) {
      Files.createDirectories(file.getParent());
    }
    Connection connection =
        MySqlUrls.standsIn(chosen, url)
            ? MySqlUrls.connect(chosen, url, properties)
            : chosen.connect(url, properties);
    if (connection == null) {
      throw cannotConnect("the driver " + chosen.getClass().getName() + " does not take this URL");
    }
    return connection;
  }

  /** H2 reads a name in any letter case, and refuses one that is given twice. */
  private boolean isSetByUser(String property) {
    for (String name : settings.properties().keySet()) {
      if (name.equalsIgnoreCase(property)) {
        return true;
      }
    }
    return url.toLowerCase(Locale.ROOT).contains(property.toLowerCase(Locale.ROOT) + "=");
  }

  /** What the database said, on one line and without any password. */
  public String reason(SQLException failure) {
    String said = Urls.mask(dialect.reason(underlying(failure)), secrets).strip();
    return said.indexOf('\n') < 0 ? said : LINE_BREAK.matcher(said).replaceAll(". ");
  }

  /** A batch's own exception repeats the statement, and hides the database's in its chain. */
  public static SQLException underlying(SQLException failure) {
    if (!(failure instanceof BatchUpdateException)) {
      return failure;
    }
    if (failure.getNextException() != null) {
      return failure.getNextException();
    }
    return failure.getCause() instanceof SQLException cause ? cause : failure;
  }

  public static boolean isLost(SQLException failure) {
    return Diagnosis.isLost(underlying(failure));
  }

  /**
   * Explains a failure to the user.
   *
   * @param doing such as {@code reading table orders}
   */
  public JobException failure(String doing, SQLException failure) {
    String what =
        isLost(failure)
            ? "the connection to " + this + " was lost while " + doing
            : Diagnosis.isConflict(underlying(failure))
                ? doing + " collided with another transaction, so run the job again"
                : doing + " failed";
    return new JobException(what + ": " + reason(failure), failure);
  }

  @Override
  public String toString() {
    return Urls.shown(url);
  }
}
