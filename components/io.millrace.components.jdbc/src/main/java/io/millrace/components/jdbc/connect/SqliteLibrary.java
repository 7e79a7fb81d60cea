package io.millrace.components.jdbc.connect;

import io.millrace.api.RunContext;
import io.millrace.support.storage.ScratchFolder;
import java.io.IOException;
import java.sql.Driver;

/**
 * SQLite's driver unpacks its native library into the temporary folder, and only an orderly exit
 * removes it from there. So it is unpacked into the run's own folder.
 */
final class SqliteLibrary {
  private static final String FOLDER = "org.sqlite.tmpdir";

  private SqliteLibrary() {}

  /** Does nothing for any other driver, or if the user has chosen a folder. */
  static synchronized void load(Driver driver, RunContext context) {
    if (!driver.getClass().getName().equals("org.sqlite.JDBC")
        || System.getProperty(FOLDER) != null) {
      return;
    }
    try {
      System.setProperty(FOLDER, ScratchFolder.of(context).toString());
      Class.forName("org.sqlite.SQLiteJDBCLoader", true, driver.getClass().getClassLoader())
          .getMethod("initialize")
          .invoke(null);
    } catch (IOException | ReflectiveOperationException e) {
      return; // Connecting tries the driver's usual places, and reports a failure.
    } finally {
      System.clearProperty(FOLDER);
    }
  }
}
