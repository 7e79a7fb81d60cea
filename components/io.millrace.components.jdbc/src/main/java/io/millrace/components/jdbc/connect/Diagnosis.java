package io.millrace.components.jdbc.connect;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.util.Set;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Names the likely cause of a failure, in words that say what to do. */
final class Diagnosis {
  static final String URL_HINT =
      "the URL must start with jdbc:, as in jdbc:postgresql://host:5432/database";

  private static final Set<Integer> H2_IN_USE = Set.of(90020, 90135);
  private static final Set<Integer> H2_LOCKED = Set.of(50200, 90131);
  private static final Set<Integer> ORACLE_NO_SUCH_SERVICE = Set.of(12505, 12514);
  private static final Set<Integer> LOGIN_REFUSED = Set.of(1017, 1045, 1698, 18456);
  private static final Set<Integer> NO_SUCH_DATABASE = Set.of(1044, 1049, 4060);

  private Diagnosis() {}

  /** Whether it is H2's refusal of a file that another process has open. */
  static boolean isFileInUse(SQLException failure) {
    return H2_IN_USE.contains(failure.getErrorCode());
  }

  /** Returns the likely reason why connecting failed, or null if the driver's words must do. */
  static @Nullable String ofConnecting(SQLException failure) {
    String state = requireNonNullElse(failure.getSQLState(), "");
    int code = failure.getErrorCode();
    String message = String.valueOf(failure.getMessage());
    if (message.startsWith("Unable to parse URL")) {
      return "the URL must have the form jdbc:postgresql://host:5432/database";
    }
    if (message.contains("RSA public key is not available")) {
      return "this login of MySQL's needs TLS; set the property sslMode, or allowPublicKeyRetrieval: true";
    }
    if (hasCause(failure, UnknownHostException.class)) {
      return "the host's name is not known; check its spelling in the URL";
    }
    if (hasCause(failure, SocketTimeoutException.class)
        || hasCause(failure, NoRouteToHostException.class)) {
      return "the host does not answer; check the host and port, and any firewall or VPN between";
    }
    // SQL Server's driver keeps only the words of the cause.
    if (hasCause(failure, ConnectException.class) || message.contains("Connection refused")) {
      return "nothing listens at that host and port; check that the server is running, and the port";
    }
    if (hasCause(failure, SSLException.class)) {
      return "the TLS handshake failed; check the server's certificate and the driver's SSL properties";
    }
    if (state.equals("3D000")
        || NO_SUCH_DATABASE.contains(code)
        || ORACLE_NO_SUCH_SERVICE.contains(code)) {
      return "the server has no such database for this user; check its name in the URL";
    }
    if (state.startsWith("28") || LOGIN_REFUSED.contains(code)) {
      return "the server refused the login; check user and password, and that the user may connect from here";
    }
    if (state.equals("53300") || code == 1040) {
      return "the server has no free connection; try later, or lower maxConnections and writers";
    }
    if (state.equals("08004")) {
      return "the server refused the connection; it may want a password, or other SSL properties";
    }
    if (H2_IN_USE.contains(code)) {
      return "another process has the database open; close that, or add ;AUTO_SERVER=TRUE to the URL of both";
    }
    return hasCause(failure, IOException.class) || state.equals("08P01") || state.equals("08S01")
        ? "what listens at that port gave no proper answer; check that it is this kind of database"
        : null;
  }

  /** Whether the connection is gone. */
  static boolean isLost(SQLException failure) {
    String state = requireNonNullElse(failure.getSQLState(), "");
    return state.startsWith("08")
        || state.startsWith("57P")
        || failure instanceof SQLRecoverableException
        || failure instanceof SQLNonTransientConnectionException
        || hasCause(failure, SocketException.class);
  }

  /** Whether the database ended the transaction in favour of another. */
  static boolean isConflict(SQLException failure) {
    String state = requireNonNullElse(failure.getSQLState(), "");
    return state.equals("40001")
        || state.equals("40P01")
        || state.equals("55P03")
        || H2_LOCKED.contains(failure.getErrorCode());
  }

  private static boolean hasCause(Throwable failure, Class<?> type) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (type.isInstance(cause)) {
        return true;
      }
    }
    return false;
  }
}
