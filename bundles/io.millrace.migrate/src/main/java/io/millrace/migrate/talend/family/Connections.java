package io.millrace.migrate.talend.family;

import io.millrace.migrate.Draft;
import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.item.Item;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.job.Step;
import io.millrace.migrate.talend.job.Values;
import io.millrace.model.project.Project;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Makes a connection's file of a node's host, port and so on. */
final class Connections {
  /** Each vendor's URL, from host, port and database, and what leads its further properties. */
  private static final Map<String, String> URLS =
      Map.ofEntries(
          Map.entry("Postgresql", "jdbc:postgresql://%s%s/%s?"),
          Map.entry("Greenplum", "jdbc:postgresql://%s%s/%s?"),
          Map.entry("PostgresPlus", "jdbc:postgresql://%s%s/%s?"),
          Map.entry("Redshift", "jdbc:redshift://%s%s/%s?"),
          Map.entry("Mysql", "jdbc:mysql://%s%s/%s?"),
          Map.entry("AmazonMysql", "jdbc:mysql://%s%s/%s?"),
          Map.entry("AmazonAurora", "jdbc:mysql://%s%s/%s?"),
          Map.entry("MSSql", "jdbc:sqlserver://%s%s;databaseName=%s;"),
          Map.entry("AzureSynapse", "jdbc:sqlserver://%s%s;databaseName=%s;"),
          Map.entry("Oracle", "jdbc:oracle:thin:@%s%s/%s?"),
          Map.entry("AmazonOracle", "jdbc:oracle:thin:@%s%s/%s?"),
          Map.entry("DB2", "jdbc:db2://%s%s/%s:"),
          Map.entry("AS400", "jdbc:as400://%s/%3$s;"),
          Map.entry("Sybase", "jdbc:sybase:Tds:%s%s/%s?"),
          Map.entry("Teradata", "jdbc:teradata://%s/DATABASE=%3$s,"),
          Map.entry("Vertica", "jdbc:vertica://%s%s/%s?"),
          Map.entry("Netezza", "jdbc:netezza://%s%s/%s;"),
          Map.entry("Informix", "jdbc:informix-sqli://%s%s/%s:"),
          Map.entry("Ingres", "jdbc:ingres://%s%s/%s;"),
          Map.entry("Firebird", "jdbc:firebirdsql://%s%s/%s?"),
          Map.entry("Exasol", "jdbc:exa:%s%s;schema=%s;"),
          Map.entry("SAPHana", "jdbc:sap://%s%s/?"),
          Map.entry("Hive", "jdbc:hive2://%s%s/%s;"),
          Map.entry("Impala", "jdbc:hive2://%s%s/%s;"),
          Map.entry("HSQLDb", "jdbc:hsqldb:hsql://%s%s/%s;"),
          Map.entry("SQLite", "jdbc:sqlite:%3$s?"),
          Map.entry("Access", "jdbc:ucanaccess://%3$s;"),
          Map.entry("JDBC", ""));

  static final String VENDORS = "t(" + String.join("|", new TreeSet<>(URLS.keySet())) + ")";

  private static final Pattern INCLUDED =
      Pattern.compile("jdbc:(postgresql|mysql|mariadb|sqlserver|sqlite|h2):.*");

  private static final String OWN_DRIVER =
      "its database's driver is not included; name it by driverJar or driverArtifact in the connection's file";

  private Connections() {}

  /** Talend calls Google's API, and Millrace goes through Google's JDBC driver. */
  private static String bigQuery(Step step) {
    Values values = step.values();
    if (!step.parameters().get("AUTH_MODE").equals("SERVICEACCOUNT")) {
      throw new Untranslatable("it logs in without a service account's key file");
    }
    step.remark(OWN_DRIVER);
    Entries properties =
        new Entries()
            .set("ProjectId", values.needed("PROJECT_ID"))
            .set("OAuthType", "0")
            .set("OAuthPvtKeyPath", values.path("SERVICE_ACCOUNT_CREDENTIALS_FILE"))
            .set("QueryDialect", step.parameters().is("USE_LEGACY_SQL", true) ? "BIG_QUERY" : null);
    StringBuilder url =
        new StringBuilder("jdbc:bigquery://https://www.googleapis.com/bigquery/v2:443");
    properties
        .toMap()
        .forEach((key, value) -> url.append(';').append(key).append('=').append(value));
    return step.job().shared().file(Project.CONNECTIONS, "bigquery", Map.of("url", url.toString()));
  }

  /** The name of the file for a node's own connection, or for the one that it borrows. */
  static String nameFor(Step step) {
    Step owner = Databases.owner(step);
    Parameters own = owner.parameters();
    Values values = owner.values();
    if (step.node().type().equals("tBigQueryInput")) {
      return bigQuery(step);
    }
    String vendor = vendor(owner);
    String database =
        vendor.matches("SQLite|Access")
            ? values.pathOf(own.get("DBNAME"))
            : values.of(own.get("DBNAME"));
    String host = values.of(own.get("HOST", "SERVER"));
    String url =
        vendor.equals("JDBC") ? values.of(own.get("URL")) : url(owner, vendor, host, database);
    if (url.isEmpty() || (host.isEmpty() && database.isEmpty() && !vendor.equals("JDBC"))) {
      step.todo(
          "its connection is empty in Talend, or in a form that is not read; fill in "
              + Project.CONNECTIONS);
    }
    if (!INCLUDED.matcher(url).matches()) {
      step.remark(OWN_DRIVER);
    }
    String name =
        database
            .replaceFirst("^\\$\\{(\\w+?)_?(?i:database|dbname|db|sid)?}$", "$1")
            .replaceFirst(".*/", "");
    name = name.isEmpty() || name.contains("${") ? vendor.toLowerCase(Locale.ROOT) : name;
    String origin =
        own.get("PROPERTY:PROPERTY_TYPE").equals("REPOSITORY")
            ? own.get("PROPERTY:REPOSITORY_PROPERTY_TYPE")
            : "";
    Item stored = step.job().shared().item(origin);
    if (stored != null && step.runs()) {
      name = stored.label();
      step.job().shared().usage().add(origin);
    }
    String user = values.of(own.get("USER"));
    Entries connection =
        new Entries()
            .set("url", url)
            .set("user", user.isEmpty() ? null : user)
            .set("password", values.password(own, "USER", name, url, "PASS"));
    String driver = vendor.equals("JDBC") ? values.of(own.get("DRIVER_CLASS")) : "";
    connection.set(
        "driverClass", driver.isEmpty() || INCLUDED.matcher(url).matches() ? null : driver);
    return step.runs()
        ? step.job().shared().file(Project.CONNECTIONS, name, connection.toMap())
        : Draft.fileName(name);
  }

  private static String vendor(Step step) {
    String type =
        step.node().type().equals("tCreateTable")
            ? "t"
                + step.parameters()
                    .get("DBTYPE")
                    .replaceFirst("POSTGRE$", "Postgresql")
                    .replace("DBORACLE", "Oracle")
            : step.node().type();
    return URLS.keySet().stream()
        .filter(vendor -> type.regionMatches(true, 1, vendor, 0, vendor.length()))
        .findFirst()
        .orElseThrow(() -> new Untranslatable("its kind of database is not known"));
  }

  private static String url(Step owner, String vendor, String host, String database) {
    Parameters own = owner.parameters();
    Values values = owner.values();
    String form = URLS.getOrDefault(vendor, "");
    if (vendor.endsWith("Oracle") && own.get("CONNECTION_TYPE").equals("ORACLE_SID")) {
      form = form.replace("/%s", ":%s");
    } else if (vendor.endsWith("Oracle")
        && own.get("CONNECTION_TYPE").matches("ORACLE_(RAC|WALLET|CUSTOM)")) {
      return values.of(
          own.get(own.get("CONNECTION_TYPE").endsWith("RAC") ? "RAC_URL" : "JDBC_URL"));
    } else if (vendor.equals("HSQLDb")
        && own.get("RUNNING_MODE").matches(".*(MEMORY|PERSISTENT)")) {
      return own.get("RUNNING_MODE").endsWith("MEMORY")
          ? "jdbc:hsqldb:mem:" + database
          : "jdbc:hsqldb:file:" + values.pathOf(own.get("DBPATH")) + "/" + database;
    }
    String port = values.of(own.get("PORT"));
    String properties = values.of(own.get("PROPERTIES"));
    if (vendor.equals("MSSql") && !own.get("DRIVER").equals("MSSQL_PROP")) {
      // Microsoft's driver stands in for jTDS, which did not encrypt unless told to.
      properties =
          (properties.isEmpty() ? "" : properties.replace("instance=", "instanceName=") + ";")
              + (properties.contains("ssl=") ? "" : "encrypt=false");
    }
    String url = form.formatted(host, port.isEmpty() ? "" : ":" + port, database);
    return properties.isEmpty() ? url.substring(0, url.length() - 1) : url + properties;
  }
}
