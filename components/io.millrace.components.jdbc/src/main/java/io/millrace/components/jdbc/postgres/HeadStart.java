package io.millrace.components.jdbc.postgres;

import java.security.GeneralSecurityException;
import java.text.NumberFormat;
import java.util.Calendar;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * The driver's first connection spends a fifth of a second loading classes and the JDK's locale and
 * calendar data, and as long again on TLS and a password. Other threads get the later of these
 * ready meanwhile. They change nothing, and whatever they miss the driver loads as usual.
 */
@SuppressWarnings("ReturnValueIgnored") // The calls are made for what they load.
public final class HeadStart implements Runnable {
  private static final AtomicBoolean STARTED = new AtomicBoolean();
  private static final int ROUNDS_TO_COMPILE = 1000;

  /** Null for the thread that prepares the login. */
  private final @Nullable ClassLoader loader;

  private HeadStart(@Nullable ClassLoader loader) {
    this.loader = loader;
  }

  /** Does nothing after the first call. */
  public static void begin(ClassLoader driversLoader, boolean withPassword) {
    if (STARTED.compareAndSet(false, true)) {
      new HeadStart(driversLoader).start();
      if (withPassword) {
        new HeadStart(null).start();
      }
    }
  }

  private void start() {
    Thread thread = new Thread(this, "millrace-head-start");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void run() {
    try {
      if (loader == null) {
        prepareLogin();
      } else {
        prepareDriver(loader);
      }
    } catch (GeneralSecurityException
        | ClassNotFoundException
        | LinkageError
        | RuntimeException e) {
      return; // If it matters, connecting meets it too, and reports it.
    }
  }

  /** In the order in which the driver needs them. */
  private static void prepareDriver(ClassLoader loader) throws ClassNotFoundException {
    Class.forName("java.lang.SecurityManager");
    verify(loader, "core.v3.ConnectionFactoryImpl", "core.PGStream");
    NumberFormat.getIntegerInstance();
    verify(
        loader,
        "core.v3.QueryExecutorImpl",
        "core.Parser",
        "core.v3.SimpleQuery",
        "core.v3.SimpleParameterList");
    Calendar.getInstance();
    verify(
        loader,
        "jdbc.TimestampUtils",
        "jdbc.TypeInfoCache",
        "util.PGInterval",
        "jdbc.PgStatement",
        "jdbc.PgPreparedStatement");
    verify(
        loader,
        "jdbc.PgResultSet",
        "jdbc.PgResultSetMetaData",
        "jdbc.PgDatabaseMetaData",
        "copy.CopyManager");
  }

  /** It runs no initializer, and so cannot deadlock with one that the driver is running. */
  private static void verify(ClassLoader loader, String... classes) throws ClassNotFoundException {
    for (String name : classes) {
      Class.forName("org.postgresql." + name, false, loader).getConstructors();
    }
  }

  private static void prepareLogin() throws GeneralSecurityException {
    SSLContext.getInstance("TLS");
    SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
        .generateSecret(new PBEKeySpec(new char[1], new byte[16], ROUNDS_TO_COMPILE, 256));
  }
}
