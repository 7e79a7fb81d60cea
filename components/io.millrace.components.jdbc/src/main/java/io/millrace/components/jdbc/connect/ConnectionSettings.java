package io.millrace.components.jdbc.connect;

import io.millrace.api.Planner;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Repository;
import io.millrace.api.settings.Secret;
import io.millrace.api.settings.Setting;
import io.millrace.components.jdbc.dialect.Vendor;
import io.millrace.components.jdbc.postgres.HeadStart;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How to reach a database: inline in a job, or as a file in the project's connections folder. */
@Repository("connections")
public record ConnectionSettings(
    @Setting(
            label = "JDBC URL",
            help =
                "Such as jdbc:postgresql://host/database, jdbc:mariadb://host/database, jdbc:h2:./file or jdbc:sqlite:file.db.",
            editor = Editor.URL)
        String url,
    @Setting(help = "The user to log in as.") @Nullable String user,
    @Setting(help = "The user's password, such as ${env:DB_PASSWORD}.") @Nullable Secret password,
    @Setting(
            help = "Further properties for the driver.",
            editor = Editor.PROPERTIES,
            advanced = true)
        Map<String, String> properties,
    @Setting(help = "The driver's class, where the URL does not tell.", advanced = true)
        @Nullable String driverClass,
    @Setting(
            help =
                "A driver of your own: a jar, or a folder of jars. It gets its own class loader.",
            editor = Editor.PATH,
            advanced = true)
        @Nullable String driverJar,
    @Setting(
            help =
                "A driver of your own, as Maven coordinates: group:artifact:version. Your Maven fetches it once.",
            advanced = true)
        @Nullable String driverArtifact,
    @Setting(help = "Whose SQL the database speaks, where the URL does not tell.", advanced = true)
        @Nullable Vendor dialect) {

  /** Checks a component's {@code connection}, and declares the libraries that it needs. */
  public static void plan(@Nullable ConnectionSettings connection, Planner planner) {
    if (connection == null) {
      planner.library("h2");
      return;
    }
    if (connection.driverJar != null && connection.driverArtifact != null) {
      planner.problem("give driverJar or driverArtifact, not both", "connection", "driverArtifact");
    }
    if (connection.driverArtifact != null
        && planner.isKnown("connection", "driverArtifact")
        && !MavenDriver.areCoordinates(connection.driverArtifact)) {
      planner.problem(MavenDriver.COORDINATES_HINT, "connection", "driverArtifact");
    }
    if (planner.isKnown("connection", "url") && !connection.url.startsWith("jdbc:")) {
      planner.problem(Diagnosis.URL_HINT, "connection", "url");
    }
    String library = Vendor.of(connection.url).library();
    if (library != null && !connection.hasOwnDriver()) {
      planner.library(library);
      if (planner.isRunning()) {
        connection.startLoading(ConnectionSettings.class.getClassLoader());
      }
    }
  }

  /** Has other threads get the driver ready, where that is known to save time. */
  void startLoading(ClassLoader driversLoader) {
    if (Vendor.of(url) == Vendor.POSTGRESQL) {
      HeadStart.begin(driversLoader, password != null);
    }
  }

  boolean hasOwnDriver() {
    return driverJar != null || driverArtifact != null;
  }

  /** The dialect that a component's {@code connection} has, as far as its settings tell. */
  public static Vendor vendor(@Nullable ConnectionSettings connection) {
    if (connection == null) {
      return Vendor.H2;
    }
    return connection.dialect == null ? Vendor.of(connection.url) : connection.dialect;
  }

  @Override
  public String toString() {
    return Urls.shown(url);
  }
}
