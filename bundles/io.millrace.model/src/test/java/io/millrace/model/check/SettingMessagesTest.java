package io.millrace.model.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.model.project.Project;
import org.junit.jupiter.api.Test;

class SettingMessagesTest extends CheckFixture {
  @Test
  void everyMistakeIsShownAtOnceAndOnlyOnce() {
    assertProblems(
        check(
            """
            jobb: typos
            timeZone: Europe/Berlim
            components:
              a:
                type: Rows
                shema: {id: integer, day: dat requird}
                repeat: 10
                dieOnError: yes please
              b:
                type: Sum
                form: a
                groupby_: [id, dya]
              c:
                type: Store
                from: b
                actionOnTable: truncat
                encoding: latin-99
              d: {type: tFixedFlowInput}
              e: {tpye: Say}
              2nd: {type: Zebra}
            """),
        """
        1:1: 'jobb' is not a key of a job; did you mean 'job'?
        2:11: 'Europe/Berlim' is not a time zone; did you mean 'Europe/Berlin'?
        6:5: 'shema' is not a key of Rows; did you mean 'schema'?
        6:17: 'integer' is not a type; did you mean 'int'?
        6:31: 'dat' is not a type; did you mean 'date'?
        6:35: 'requird' cannot follow a type; did you mean 'required'?
        7:13: repeat: 10 is out of range; it must be from 1 to 9
        8:17: dieOnError: 'yes please' is neither true nor false
        11:5: 'form' is not a key of Sum; did you mean 'from'?
        12:5: 'groupby_' is not a key of Sum; did you mean 'groupBy'?
        12:20: there is no column 'dya'; did you mean 'day'?
        16:20: actionOnTable: 'truncat' is not one of the choices; did you mean 'truncate'?
        17:15: encoding: 'latin-99' is not an encoding; common ones are UTF-8, windows-1252, ISO-8859-1 and UTF-16
        18:13: there is no component type 'tFixedFlowInput'; did you mean 'Rows'?
        19:7: 'tpye' is not a key; did you mean 'type'?
        20:3: the ID '2nd' must start with a letter or '_', and go on with letters, digits, '_' or '-'
        20:15: there is no component type 'Zebra'; 'millrace components' lists those that are installed
        """);
  }

  @Test
  void aValueOfTheWrongShapeIsNamedAndSilencesWhatFollowsFromIt() {
    assertProblems(
        check(
            """
            components:
              a: {type: Rows, schema: [id], rows: [[1]]}
              b: {type: Filter, from: a, condition: row.id > 1}
              c: {type: Table}
              d: {type: Say, message: [x]}
              e: {type: Map, from: a, columns: {}}
              f: {type: Map, from: a, columns: {x: null, y: ""}, lookups: [a]}
              g: Say
              h: {type: Say, message: crash}
            layout: {a: [1]}
            """),
        """
        2:27: 'schema' must be columns with types, as in 'id: int', not a list
        4:3: 'c' needs 'connection'
        5:27: 'message' must be a single value, not a list; put it in single quotes if it is text
        6:27: 'columns' needs at least one entry
        7:37: 'value' needs a value; write 'null' in quotes for Java's null
        7:49: 'value' is Java, in which empty text is written '""'
        7:63: 'lookups' must be keys with values, not a list
        8:6: the component 'g' must be keys with values, not a single value
        9:3: Say failed to check its settings: java.lang.IllegalStateException: a bug
        10:13: this must be two whole numbers, such as [80, 120]
        """);
  }

  @Test
  void aComponentsOwnProblemStandsAtItsPath() {
    assertProblems(
        check(
            """
            components:
              a:
                type: Rows
                schema: {id: int, day: {type: int, pattern: yyyy}}
                rows:
                  - [1, 2]
                  - [3]
              b: {type: Map, from: a, lookups: {c: {keys: {di: row.id}}}, columns: {id: row.id}}
              c: {type: Rows, schema: {id: int}}
            """),
        """
        4:49: a pattern spells a date or time, and this column is int
        7:9: the row does not fit the schema
        8:48: there is no column 'di'; did you mean 'id'?
        """);
  }

  @Test
  void theContextIsCheckedUnderItsDefaultsAndEachSet() {
    assertProblems(
        check(
            """
            context:
              a: ${b}
              b: ${file:${a}}
              n: {type: int, default: three}
              action: none
              table: t
              late: ${out.NB_LINE}
              project: x
            contexts:
              prod: {action: drop, tabel: u, n: }
              test: {table: a b}
            components:
              in: {type: Table, connection: {url: "jdbc:h2:x"}, query: "select * from ${table}"}
              out: {type: Store, from: in, actionOnTable: "${action}", encoding: "${env:CHARSET}"}
              say: {type: Say, message: "${actoin} ${other} ${context.n}"}
              open: {type: Say, message: "${n"}
            """),
        """
        2:6: 'a' depends on itself: a -> b -> a
        4:27: n: 'three' is not a valid int
        7:11: this is needed before any component runs, so it cannot read one's value
        8:3: ${project} is the project's folder; give the parameter another name
        10:24: 'tabel' is not a key of 'context'; did you mean 'table'?
        10:34: 'n' has no value; write "" for empty text, or leave it out
        13:60: query: a macro in SQL must give a plain identifier or number, and one gives 'a b'; write :name to bind a context value instead (in the context 'test')
        14:47: actionOnTable: 'drop' is not one of the choices; choose from none, create, createIfNotExists, dropAndCreate, dropIfExistsAndCreate, truncate (in the context 'prod')
        15:32: there is no context parameter 'actoin'; did you mean 'action'?
        15:42: there is no context parameter 'other'; declare it under 'context'
        15:51: a macro names a parameter by itself: ${n}
        16:30: a macro is not closed with '}'; write $${ for a plain ${ and @@{ for a plain @{
        """);
  }

  @Test
  void aSharedFilesMistakesStandInThatFile() {
    write("schemas/order.yaml", "id: lnog\n");
    write("schemas/old.yml", "id: int\n");
    write("schemas/new.yaml", "format: 2\ncolumns: []\n");
    write("connections/db.yaml", "url: nowhere\n");

    assertProblems(
        check(
            """
            components:
              a: {type: Table, connection: db, schema: order}
              b: {type: Rows, schema: order}
              c: {type: Rows, schema: ordr}
              d: {type: Rows, schema: old}
              e: {type: Rows, schema: new}
              f: {type: Rows, schema: ../order}
              g: {type: Rows, schema: "${name}"}
            """),
        """
        connections/db.yaml:1:6: 'nowhere' is no JDBC URL
        schemas/new.yaml:1:9: this file has format 2, and this Millrace reads format 1; use a newer Millrace
        schemas/order.yaml:1:5: 'lnog' is not a type; did you mean 'long'?
        4:27: there is no schemas/ordr.yaml in the project; did you mean 'order'?
        5:27: rename schemas/old.yml to schemas/old.yaml
        7:27: this must be keys with values, or the name of a file in schemas/
        8:27: the name of a file in schemas/ cannot hold a macro, as it is read before the run
        """);
  }

  @Test
  void aFileThatIsNoJobGetsOneMessage() {
    assertProblems(check(""), "1:1: the job has no components");
    assertProblems(check("- a\n"), "1:1: a job file must be keys with values, not a list");
    assertProblems(checker.check(root.resolve("test.job.yaml")), "1:1: there is no such file");
    assertProblems(
        check("format: 2\nsteps: []\n"),
        "1:9: this file has format 2, and this Millrace reads format 1; use a newer Millrace");
  }

  @Test
  void aProjectsCheckFindsWhatNoSingleJobShows() {
    write("millrace.yaml", "nmae: demo\n");
    write("a.job.yaml", "context: {region: eu}\ncomponents: {a: {type: Say}}\n");
    write("jobs/b.job.yaml", "job: a\ncomponents: {a: {type: Say}}\n");
    write(".millrace/c.job.yaml", "hidden");
    write("contexts/prod.yaml", "regoin: us\nspare: 1\n");
    write("schemas/unused.yaml", "id:\n");
    write("connections/unused.yaml", "url: 'open\n");

    assertThat(messages(checker.checkProject(Project.around(root))))
        .isEqualTo(
            """
            connections/unused.yaml:1:6: this quote is never closed
            contexts/prod.yaml:1:1: no job has a parameter 'regoin'; did you mean 'region'?
            jobs/b.job.yaml:1:6: the job in a.job.yaml is also named 'a'
            millrace.yaml:1:1: 'nmae' is not a key of millrace.yaml; did you mean 'name'?
            schemas/unused.yaml:1:1: the column 'id' needs a type, such as string, int or date
            """);
  }
}
