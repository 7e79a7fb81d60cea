package io.millrace.components.jdbc.postgres;

import java.io.IOException;
import java.lang.reflect.Method;
import java.net.Socket;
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
 * calendar data, and as long again on TLS and a password. Other threads get these ready while the
 * run starts. They change nothing, and whatever they miss the driver loads as usual.
 */
@SuppressWarnings("ReturnValueIgnored") // The calls are made for what they load.
public final class HeadStart implements Runnable {
  private static final AtomicBoolean STARTED = new AtomicBoolean();
  private static final int ROUNDS_TO_COMPILE = 1000;
  private static final int CALLS_TO_GENERATE = 20;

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
        | IOException
        | ReflectiveOperationException
        | LinkageError
        | RuntimeException e) {
      return; // If it matters, connecting meets it too, and reports it.
    }
  }

  /** In the order in which the driver needs them. */
  private static void prepareDriver(ClassLoader loader)
      throws IOException, ReflectiveOperationException {
    Class.forName("org.postgresql.Driver", true, loader);
    // The driver calls such a method by reflection, which reads its annotations.
    Class.class.getMethod("forName", String.class).getAnnotations();
    verify(loader, "PGProperty", "jdbc.PgConnection");
    Class.forName("java.lang.SecurityManager");
    verify(loader, "core.v3.ConnectionFactoryImpl", "core.PGStream");
    try (Socket unconnected = new Socket()) {
      unconnected.setTcpNoDelay(true);
    }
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
    // Rows are read by reflection, for which the JDK generates a class after some calls.
    Method any = String.class.getMethod("isEmpty");
    for (int call = 0; call < CALLS_TO_GENERATE; call++) {
      any.invoke("");
    }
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
