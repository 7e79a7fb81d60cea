package io.millrace.components.spark;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Makes the work table the table, after renaming an earlier one out of its way. */
record Renaming(Session session, WorkNames names) implements Commit {
  private static final String OLD_FOLDER = "oldFolder";
  private static final String NEW_FOLDER = "newFolder";

  /** The name of one of the new files, if there is any. */
  private static final String NEW_FILE = "newFile";

  private Slice table() {
    return new Slice(session, names.target());
  }

  @Override
  public Map<String, String> prepare() {
    Slice work = table().in(names.work());
    Map<String, String> facts = new HashMap<>(Map.of(NEW_FOLDER, work.folder()));
    for (var row : work.select("input_file_name()", " LIMIT 1")) {
      facts.put(NEW_FILE, row.getString(0).replaceFirst(".*/", ""));
    }
    if (table().exists()) {
      facts.put(OLD_FOLDER, table().folder());
    }
    return facts;
  }

  @Override
  public void run(Map<String, String> facts) {
    if (facts.containsKey(OLD_FOLDER)) {
      Catalog.rename(session, names.target(), names.retired());
    }
    Catalog.rename(session, names.work(), names.target());
    followFiles(facts);
  }

  @Override
  public boolean settle(Map<String, String> facts) {
    mendRename(names.work(), names.target());
    if (!Catalog.exists(session, names.work())) {
      followFiles(facts);
      return true;
    }
    mendRename(names.target(), names.retired());
    mendRename(names.retired(), names.target());
    if (Catalog.exists(session, names.retired())) {
      Catalog.rename(session, names.retired(), names.target());
    }
    String folder = facts.get(OLD_FOLDER);
    if (folder != null && table().exists() && !table().folder().equals(folder) && !shows("")) {
      table().pointAt(folder);
    }
    return false;
  }

  /** A metastore that dies in a rename may have moved the folder, and not yet the table. */
  private void mendRename(String from, String to) {
    if (!session.isConnect() && Catalog.exists(session, from) && !Catalog.exists(session, to)) {
      String name = to.replaceAll(".*\\.|`", "").toLowerCase(Locale.ROOT);
      new Folder(session, table().in(from).folder()).takeBackFrom(name);
    }
  }

  /**
   * Spark takes it that a rename moves a table's files. Hive leaves them where they are unless they
   * lie in what it takes for the database's folder, and the table then shows other files or none.
   */
  private void followFiles(Map<String, String> facts) {
    String file = facts.get(NEW_FILE);
    if (file == null ? shows("") && Catalog.exists(session, names.retired()) : !shows(file)) {
      String presumed = table().folder();
      table().pointAt(requireNonNull(facts.get(NEW_FOLDER)));
      if (file != null && !shows(file)) {
        table().pointAt(presumed); // They did move, and something has replaced them since.
      }
    }
  }

  private boolean shows(String file) {
    String condition = " AND endswith(input_file_name(), " + Sql.literal(file) + ") LIMIT 1";
    return !table().select("1", condition).isEmpty();
  }
}
