package io.millrace.tests.faults;

import io.millrace.testkit.faults.Fault;
import io.millrace.testkit.faults.Folder;
import io.millrace.testkit.faults.Place;
import io.millrace.testkit.faults.ServedDatabase;
import io.millrace.testkit.faults.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The sinks that need neither Hadoop nor Spark. */
final class Targets {
  private static final Set<Fault> LOCAL = Set.of(Fault.KILL, Fault.FULL);
  private static final Set<Fault> ALL = EnumSet.allOf(Fault.class);
  private static final Target.Opener FOLDER = project -> new Folder(project, "out");
  private static final String TRUNCATE = "actionOnTable: truncate";
  private static final String DROP = "actionOnTable: dropIfExistsAndCreate";
  private static final String UPSERT = "actionOnData: upsert";
  private static final String STAGED = UPSERT + ", writers: 2";
  private static final String READ_CSV =
      "rows: {type: FileInputDelimited, schema: <SCHEMA>, path: ";
  private static final String SEND =
      "type: SftpPut, server: <PLACE>, source: in/t.csv, replace: true";

  /** Enough for a database that is larger than SQLite's library. */
  private static final int SQLITE_ROWS = 50_000;

  static final Target SFTP = upload("sftp put", true);

  private Targets() {}

  static List<Target> all() {
    return Stream.of(files(), layouts(), copies(), tables()).flatMap(List::stream).toList();
  }

  private static List<Target> files() {
    String widths = ", widths: '12,6,30'";
    return List.of(
        file("csv", "Delimited", "t.csv", "", ""),
        file("csv append", "Delimited", "t.csv", ", append: true", ""),
        file("gzip append", "Delimited", "t.csv.gz", ", append: true", ""),
        file("json", "Json", "t.json", "", ""),
        file("jsonl", "Json", "t.jsonl", "", ""),
        file("xml", "Xml", "t.xml", "", ""),
        file("positional", "Positional", "t.txt", widths, widths),
        file("parquet", "Parquet", "t.parquet", "", ""),
        file("avro", "Avro", "t.avro", "", ""),
        file("xlsx", "Excel", "t.xlsx", "", ""),
        file("xls", "Excel", "t.xls", "", ""),
        file("lines", "Delimited", "t.txt", "", ", header: false")
            .writtenBy(
                """
                line: {type: Map, from: rows, outputs: {main: {columns: {line: {type: string, value: 'row._id + "," + row.generation + "," + row.text'}}}}}
                out: {type: FileOutputFullRow, from: line, path: out/t.txt}
                """),
        Target.of("file properties", FOLDER, LOCAL, "", "type: FileInputProperties, path: out/t")
            .writtenBy(
                """
                entry: {type: Map, from: rows, outputs: {main: {columns: {key: row._id, value: {type: string, value: 'row.generation + "," + row.text'}}}}}
                out: {type: FileOutputProperties, from: entry, path: out/t}
                """));
  }

  private static List<Target> layouts() {
    return List.of(
        parts("csv parts", "Delimited", "csv"),
        parts("xml parts", "Xml", "xml"),
        Target.of(
                "file csv zip",
                FOLDER,
                LOCAL,
                "type: FileOutputDelimited, path: out/t.csv, zip: true",
                "")
            .readBy(
                "back: {type: FileUnarchive, replace: true, source: out/t.zip, destination: back}\n"
                    + READ_CSV
                    + "back/t.csv}"),
        Target.of(
            "file csv never replaced, but appended to a folder",
            FOLDER,
            LOCAL,
            "type: FileOutputDelimited, path: 'out/t.${generation}.csv', replace: false",
            "schema: <SCHEMA>, type: FileInputDelimited, path: 'out/t.*.csv'"));
  }

  /** Runs write 6, 3 and 2 parts in turn, so two in three have some of the last run's to delete. */
  private static Target parts(String name, String format, String ending) {
    return Target.of(
            "file " + name,
            FOLDER,
            LOCAL,
            "type: FileOutput%s, path: out/t.p.%s, rowsPerFile: '${java:1000 * (1 + context.generation %% 3)}'"
                .formatted(format, ending),
            "schema: <SCHEMA>, type: FileInput%s, path: 'out/t.p*.%s'".formatted(format, ending))
        .promising(Target.Promise.NEW_AFTER_A_RERUN);
  }

  private static List<Target> copies() {
    String zip = "type: FileArchive, source: in/t.csv, replace: true, target: ";
    String unzip = "type: FileUnarchive, replace: true, source: ";
    return List.of(
        Target.copying(
            "file copy",
            FOLDER,
            LOCAL,
            "",
            "type: FileCopy, source: in/t.csv, destination: out, replace: true",
            READ_CSV + "out/t.csv}"),
        Target.copying(
            "file archive",
            FOLDER,
            LOCAL,
            "",
            zip + "out/t.zip",
            "back: {" + unzip + "out/t.zip, destination: back}\n" + READ_CSV + "back/t.csv}"),
        Target.copying(
            "file unarchive",
            FOLDER,
            LOCAL,
            "pack: {" + zip + "in/t.zip}",
            unzip + "in/t.zip, destination: out",
            READ_CSV + "out/t.csv}"),
        SFTP,
        upload("sftp put by two renames", false).promising(Target.Promise.SETTLED_BY_THE_NEXT_RUN),
        Target.copying(
            "sftp get",
            project -> new SftpPlace(project, true),
            Set.of(Fault.KILL, Fault.CUT, Fault.RESTART),
            "send: {" + SEND + ", destination: t}",
            "type: SftpGet, server: <PLACE>, source: t/t.csv, destination: out, replace: true",
            READ_CSV + "out/t.csv}"));
  }

  private static List<Target> tables() {
    return List.of(
        table("postgres truncate", ServedDatabase::postgres, ALL, TRUNCATE),
        table("postgres drop", ServedDatabase::postgres, ALL, DROP),
        table("postgres staged", ServedDatabase::postgres, ALL, STAGED),
        Target.of(
            "postgres dimension",
            ServedDatabase::postgres,
            ALL,
            "type: JdbcScd, connection: <PLACE>, table: history, actionOnTable: createIfNotExists",
            "type: JdbcInput, connection: <PLACE>, query: 'SELECT _id, generation, text FROM history WHERE valid_to IS NULL'"),
        table("mariadb truncate", ServedDatabase::mariaDb, ALL, TRUNCATE),
        table("mariadb drop", ServedDatabase::mariaDb, ALL, DROP),
        table("mariadb staged", ServedDatabase::mariaDb, ALL, STAGED),
        table("mariadb statements", ServedDatabase::mariaDb, ALL, "")
            .writtenBy(
                "out: {type: JdbcRowOutput, from: rows, connection: <PLACE>, sql: 'REPLACE INTO t VALUES (:_id, :generation, :text)'}"),
        table("h2 truncate", Databases::h2, LOCAL, TRUNCATE),
        table("h2 drop", Databases::h2, LOCAL, DROP)
            .promising(Target.Promise.SETTLED_BY_THE_NEXT_RUN),
        table("sqlite truncate", Databases::sqlite, LOCAL, TRUNCATE).withRows(SQLITE_ROWS),
        table("sqlite drop", Databases::sqlite, LOCAL, DROP).withRows(SQLITE_ROWS),
        documents("ojai drop", DROP),
        documents(
            "ojai upsert", "actionOnTable: createIfNotExists, actionOnData: insertOrReplace"));
  }

  private static Target file(
      String name, String format, String file, String writing, String reading) {
    String both = format + ", path: out/" + file;
    return Target.of(
        "file " + name,
        FOLDER,
        LOCAL,
        "type: FileOutput" + both + writing,
        "schema: <SCHEMA>, type: FileInput" + both + reading);
  }

  private static Target upload(String name, boolean renamesOverFiles) {
    return Target.copying(
        name,
        project -> new SftpPlace(project, renamesOverFiles),
        ALL,
        "",
        SEND,
        READ_CSV + "out/t.csv}");
  }

  private static Target table(String name, Target.Opener place, Set<Fault> faults, String action) {
    return Target.of(
        name,
        place,
        faults,
        "type: JdbcTableOutput, connection: <PLACE>, table: t, " + action,
        "type: JdbcInput, connection: <PLACE>, table: t");
  }

  private static Target documents(String name, String action) {
    return Target.of(
        name,
        Targets::store,
        LOCAL,
        "type: OjaiOutput, url: <PLACE>, table: t, " + action,
        "type: OjaiInput, url: <PLACE>, table: t, schema: <SCHEMA>");
  }

  private static Place store(Path project) throws IOException {
    return new Folder(project, "'ojai:embedded:out'") {
      @Override
      public List<String> leftovers() throws IOException {
        String catalog = Files.readString(project.resolve("out/catalog"));
        return super.leftovers().stream()
            .filter(name -> !name.matches("catalog|writer\\.lock") && !catalog.contains(name))
            .toList();
      }
    };
  }
}
