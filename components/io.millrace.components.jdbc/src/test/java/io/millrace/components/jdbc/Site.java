package io.millrace.components.jdbc;

import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import io.millrace.testkit.servers.Relay;
import io.millrace.testkit.servers.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A working folder and a database, with the two jobs that most tests need. */
record Site(Workspace workspace, TestDatabase database, String connection) {
  static final String PEOPLE = "{id: int key, name: string, age: int}";

  static Site of(Engine engine, Path folder) {
    return of(engine.newDatabase(folder), folder);
  }

  static Site of(TestDatabase database, Path folder) {
    return new Site(new Workspace(folder), database, database.connection());
  }

  /** The same site, with further connection settings. */
  Site with(String connectionSettings) {
    return new Site(workspace, database, database.connection(connectionSettings));
  }

  Site through(Relay relay) {
    return new Site(workspace, database, database.through(relay).connection());
  }

  Site execute(String... statements) {
    database.execute(statements);
    return this;
  }

  /** Creates the table people, with a primary key and a check that no age is negative. */
  Site withPeople(String... rows) {
    execute("create table people (id int primary key, name varchar(20), age int check (age >= 0))");
    for (String row : rows) {
      execute("insert into people values (" + row + ")");
    }
    return this;
  }

  /** Lines for the numbers from 1 to {@code count}. */
  static String lines(int count, IntFunction<String> line) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(line)
        .collect(Collectors.joining("\n", "", "\n"));
  }

  /** Runs components, in whose text {@code DB} stands for the connection setting. */
  Result run(String components, String... options) {
    return workspace.run(job(components), options);
  }

  String job(String components) {
    return "job: test\n"
        + "context: {text: \"\", number: {type: int, default: 0}, onData: insert, onTable: none}\n"
        + "components:\n"
        + components.replace("DB", "connection: " + connection).indent(2);
  }

  static String loading(String schema, String settings) {
    return """
        rows: {type: FileInputDelimited, path: in.csv, header: false, separator: ",", schema: %s}
        load: {type: JdbcTableOutput, from: rows, DB, %s}
        """
        .formatted(schema, settings);
  }

  /** Loads CSV without a header through a JdbcTableOutput called {@code load}. */
  Result load(String schema, String csv, String settings, String... options) {
    workspace.write("in.csv", csv);
    return run(loading(schema, settings), options);
  }

  /** Prints the rows of a JdbcInput called {@code read} as CSV without a header. */
  Result read(String settings, String... options) {
    return run(
        """
        read: {type: JdbcInput, DB, %s}
        show: {type: LogRow, from: read, format: csv, header: false}
        """
            .formatted(settings),
        options);
  }

  List<String> readLines(String settings, String... options) {
    return read(settings, options).succeeds().out().lines().toList();
  }

  List<String> rows(String query) {
    return database.rows(query);
  }

  String row(String query) {
    return database.row(query);
  }

  List<String> people() {
    return rows("select * from people order by id");
  }

  /** One field of each saved reject of a component. */
  static List<Object> rejected(Result result, String component, String field) {
    return result.rejects(component).stream().map(row -> row.get(field)).toList();
  }
}
