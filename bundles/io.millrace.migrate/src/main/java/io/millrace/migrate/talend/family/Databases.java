package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.item.Field;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Schemas;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import io.millrace.support.text.Template;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The components of all databases that JDBC reaches. */
final class Databases {

  private Databases() {}

  static void register(Families families) {
    String vendor = Connections.VENDORS;
    families.add(vendor + "Input", Databases::read, "QUERY:=QUERY");
    families.add(
        vendor + "Output(BulkExec)?",
        Databases::write,
        "NB_LINE_INSERTED",
        "NB_LINE_UPDATED",
        "NB_LINE_DELETED");
    families.add(
        "t(Mysql|Postgresql)OutputBulk",
        step ->
            bulkFile(step, Text.writer(step, "FileOutputDelimited"))
                .set(
                    "patterns",
                    step.node().columns().stream()
                        .filter(Field::isDate)
                        .collect(
                            Collectors.toMap(
                                Field::name,
                                field -> "yyyy-MM-dd HH:mm:ss",
                                (one, other) -> one,
                                TreeMap::new)))
                .when(step.is("APPEND"), "append"));
    families.add(
        "t(Mysql|Postgresql)BulkExec",
        step -> {
          Shapes.Helper file = Shapes.helper(step, "FileInputDelimited", "File", null);
          bulkFile(step, file.keys().set("path", step.values().path("FILENAME")))
              .set("schema", Schemas.plain(step.node().columns()));
          step.input(new Flow(file.id(), step.node().columns()));
          write(step);
        });
    families.add("tBigQueryInput", Databases::read, "QUERY:=QUERY");
    families.add(
        vendor + "TableList",
        step -> {
          if (!step.values().of(step.parameters().get("WHERE_CLAUSE")).isBlank()) {
            step.todo("it picks tables by SQL; set include or exclude");
          }
          connect(step, step.source("JdbcTableList")).set("views", true).set("allowEmpty", true);
        },
        "CURRENT_TABLE:table",
        "NB_TABLE:NB_LINE");
    families.add(
        "tDB(Commit|Rollback|Close)",
        step -> {
          step.parameters().pass("CLOSE");
          Code.nothing(step, "This had no kind of database in Talend, and so did nothing.");
        });
    families.add(vendor + "SCD", Databases::dimension, "NB_LINE_INSERTED", "NB_LINE_UPDATED");
    families.add(
        vendor + "Connection",
        step -> {
          step.parameters().pass("IS_USE_AUTO_COMMIT", "USE_TRANSACTION");
          if (step.is("USE_SHARED_CONNECTION") && holdsTransaction(step)) {
            step.todo("it shares its transaction with other jobs; commit in each");
          }
          step.action("JdbcConnection")
              .set("connection", Connections.nameFor(step))
              .when(!holdsTransaction(step), "autoCommit");
        });
    families.add(vendor + "(Commit|Rollback|Close)", Databases::end);
    families.add("tCreateTable", Databases::create);
  }

  /** The node whose connection a node uses. */
  static Step owner(Step step) {
    boolean borrows =
        step.is("USE_EXISTING_CONNECTION")
            || step.node().type().matches(".*(Commit|Rollback|Close|TableList)");
    String name =
        step.parameters().get("CONNECTION", "CONNECTION_" + step.parameters().get("DBTYPE"));
    if (borrows && step.job().design().find(name) == null) {
      throw new Untranslatable("the component whose connection it uses is not in the job");
    }
    return borrows ? step.job().step(name) : step;
  }

  /** Whether something writes through a tDBConnection that does not commit by itself. */
  private static boolean holdsTransaction(Step connection) {
    return !connection.is("AUTO_COMMIT")
        && connection.job().steps().stream()
            .anyMatch(
                user ->
                    user.node().isActive()
                        && !user.node().type().matches(".*(Input|Close|Commit|Rollback)")
                        && user.is("USE_EXISTING_CONNECTION")
                        && user.parameters().get("CONNECTION").equals(connection.node().name()));
  }

  static Entries connect(Step step, Entries keys) {
    String name = Connections.nameFor(step);
    boolean apart =
        step.job().steps().stream()
            .anyMatch(
                other ->
                    other.node().isActive()
                        && other.node().type().matches(Connections.VENDORS + "Connection")
                        && !other.equals(owner(step))
                        && holdsTransaction(other)
                        && Connections.nameFor(other).equals(name));
    return keys.set("connection", name).when(apart, "ownTransaction");
  }

  private static Entries table(Step step, Entries keys) {
    String schema =
        step.values().of(owner(step).parameters().get("SCHEMA_DB", "DB_SCHEMA", "TABLESCHEMA"));
    return connect(step, keys)
        .set("schemaName", schema.isEmpty() ? null : schema)
        .set("table", step.values().needed("TABLE"));
  }

  /** The text that a database's own loader reads. */
  private static Entries bulkFile(Step step, Entries keys) {
    step.parameters().pass("RECORDS_CONTAIN_NULL_VALUE");
    boolean mysql = step.node().type().contains("Mysql");
    return keys.set("encoding", Text.encoding(step, false))
        .set("header", step.is("INCLUDEHEADER") ? null : false)
        .set("separator", step.values().separator("FIELDSEPARATOR", "FIELDS_TERMINATED_BY"))
        .set("escape", mysql ? "\\" : null)
        .set("nullText", mysql ? "\\N" : step.values().text("NULLSTRING"));
  }

  private static void end(Step step) {
    String kind = step.node().type().replaceFirst(Connections.VENDORS, "");
    boolean closes = step.parameters().is("CLOSE", true);
    if (step.job().design().find(step.parameters().get("CONNECTION")) == null) {
      Code.nothing(step, "This named no connection in Talend, and so did nothing.");
      return;
    }
    // With nothing to commit, closing does the same.
    boolean idle = !holdsTransaction(owner(step));
    Entries keys =
        step.become("Jdbc" + (idle ? "Close" : kind)).set("connection", Connections.nameFor(step));
    keys.set("close", (idle || closes || kind.equals("Close")) ? null : false);
    if (step.hasInput()) {
      keys.set("after", step.input().link().replaceFirst("\\..*", ""));
    }
  }

  private static void read(Step step) {
    step.parameters().pass("NO_NULL_VALUES");
    Entries keys =
        connect(step, step.source("JdbcInput"))
            .set("query", step.values().sql("QUERY"))
            .set("bindBy", "position");
    keys.set("schema", Schemas.queried(step));
    Text.tidy(
        step,
        step.is("TRIM_ALL_COLUMN")
            ? Field.names(step.node().columns())
            : step.parameters().ticked("TRIM_COLUMN", "TRIM"),
        false,
        false);
  }

  static Entries actionOnTable(Step step, Entries keys) {
    String action =
        switch (step.parameters().get("TABLE_ACTION", "TABLEACTION")) {
          case "", "NONE" -> null;
          case "CREATE", "CREATE_ONLY" -> "create";
          case "CREATE_IF_NOT_EXISTS", "CREATE_IF_NOT_EXIST" -> "createIfNotExists";
          case "DROP_CREATE" -> "dropAndCreate";
          case "DROP_IF_EXISTS_AND_CREATE", "DROP_IF_EXIST_CREATE" -> "dropIfExistsAndCreate";
          case "CLEAR", "TRUNCATE", "TRUNCATE_REUSE_STORAGE" -> "truncate";
          default -> throw new Untranslatable("its action on the table is not known");
        };
    return keys.set("actionOnTable", action)
        .when(action != null && !action.startsWith("create"), "allowEmpty");
  }

  private static void create(Step step) {
    Map<String, String> schema = new LinkedHashMap<>();
    step.node().columns().forEach(field -> schema.put(field.stored(), field.definition()));
    Shapes.Helper none = Shapes.helper(step, "FixedFlowInput", "Columns", null);
    none.keys().set("schema", schema);
    actionOnTable(step, table(step, step.become("JdbcTableOutput").set("from", none.id())));
  }

  private static String actionOnData(Step step) {
    String action = step.parameters().get("DATA_ACTION");
    if (action.matches("REPLACE|INSERT_IGNORE|INSERT_ON_DUPLICATE_KEY_UPDATE")) {
      // MySQL itself finds the duplicates of these, and a table without a key has none.
      if (step.parameters().get("TABLE_ACTION").matches("CREATE|DROP.*")
          && step.node().columns().stream().noneMatch(Field::key)) {
        return "insert";
      }
      step.remark("it finds a duplicate by the key alone, where MySQL went by every unique index");
    }
    return switch (action) {
      case "", "INSERT" -> "insert";
      case "UPDATE" -> "update";
      case "DELETE" -> "delete";
      case "INSERT_OR_UPDATE",
          "UPDATE_OR_INSERT",
          "REPLACE",
          "UPSERT",
          "INSERT_ON_DUPLICATE_KEY_UPDATE" ->
          "upsert";
      case "INSERT_IF_NOT_EXIST", "INSERT_IGNORE" -> "insertIfNotExists";
      default ->
          throw new Untranslatable(
              "its action " + action + " has no counterpart; upsert is the nearest");
    };
  }

  private static void write(Step step) {
    Parameters parameters = step.parameters();
    parameters.pass(
        "RECORDS_CONTAIN_NULL_VALUE",
        "IDENTITY_INSERT",
        "SUPPORT_NULL_WHERE",
        "USE_TIMESTAMP_FOR_DATE_TYPE",
        "TRIM_CHAR",
        "SAVE_POINT",
        "CONVERT_COLUMN_TABLE_TO_LOWERCASE",
        "CONVERT_COLUMN_TABLE_TO_UPPERCASE");
    String action = actionOnData(step);
    if (!parameters.table("ADD_COLS").isEmpty()) {
      step.todo("it fills columns by SQL expressions; compute them in a Map, or use JdbcRowOutput");
    }
    Shapes.prepareSink(step);
    List<Field> columns = step.node().columns();
    List<String> keys = Field.names(columns.stream().filter(Field::key).toList());
    List<String> fixed = List.of();
    if (step.is("USE_FIELD_OPTIONS")) {
      keys =
          parameters.ticked("FIELD_OPTIONS", action.equals("delete") ? "DELETE_KEY" : "UPDATE_KEY");
      List<String> updated =
          action.matches("update|upsert")
              ? parameters.ticked("FIELD_OPTIONS", "UPDATABLE")
              : List.of();
      Set<String> written = new HashSet<>(action.equals("insert") ? List.of() : keys);
      List<String> ownKeys = keys;
      written.addAll(updated);
      written.addAll(
          action.matches("update|delete")
              ? List.of()
              : parameters.ticked("FIELD_OPTIONS", "INSERTABLE"));
      columns = columns.stream().filter(field -> written.contains(field.name())).toList();
      fixed =
          action.equals("upsert")
              ? Field.names(columns).stream()
                  .filter(name -> !updated.contains(name) && !ownKeys.contains(name))
                  .toList()
              : fixed;
      step.input(Shapes.project(step, step.input(), columns));
    }
    defineTable(step, columns);
    Map<String, String> renamed = new LinkedHashMap<>();
    columns.stream()
        .filter(field -> !field.stored().equalsIgnoreCase(field.name()))
        .forEach(field -> renamed.put(field.name(), Template.escape(field.stored())));
    actionOnTable(step, table(step, step.sink("JdbcTableOutput")))
        .set("actionOnData", action.equals("insert") ? null : action)
        .set("keys", action.equals("insert") ? null : keys)
        .set("unmatched", action.equals("update") ? "skip" : null)
        .set("keepOnUpdate", fixed)
        .set("columns", renamed)
        .when(step.node().type().contains("Oracle"), "emptyAsNull")
        .when(step.is("DIE_ON_ERROR"), "dieOnError");
  }

  /** A new table takes its lengths and its key from the rows, which so far have neither. */
  private static void defineTable(Step step, List<Field> columns) {
    Map<String, String> definitions = new LinkedHashMap<>();
    columns.stream()
        .filter(
            field -> !field.definition().equals(step.input().column(field.name()).declaration()))
        .forEach(field -> definitions.put(field.name(), field.definition()));
    if (step.parameters().get("TABLE_ACTION").contains("CREATE") && !definitions.isEmpty()) {
      Shapes.Helper helper = Shapes.helper(step, "ConvertType", "Types", step.input());
      helper
          .keys()
          .set("columns", definitions)
          .set(
              "rounding",
              definitions.values().stream().anyMatch(type -> type.startsWith("decimal("))
                  ? "halfUp"
                  : null)
          .when(step.is("DIE_ON_ERROR"), "dieOnError");
      step.input(new Flow(helper.id(), step.input().columns()));
    }
  }

  private static void dimension(Step step) {
    Parameters parameters = step.parameters();
    parameters.pass("USE_SAVE_MEM_MODE", "SOURCE_KEY_INC_NULL");
    String numbering = parameters.get("SK_CREATION");
    String end = parameters.get("L2_ENDDATE_VALUE");
    String year = step.values().of(parameters.get("L2_ENDDATE_FIXED_VALUE"));
    boolean fixedEnd = end.startsWith("FIXED") && year.matches("\\d{4}");
    if (!step.is("USE_L2")
        || !numbering.matches("TABLE_MAX|AUTO_INCREMENT")
        || !(end.equals("NULL_VALUE") || fixedEnd)) {
      step.todo(
          "JdbcScd needs type 2 columns, numbers its versions from the table's highest, and gives the current one a fixed end or none");
    }
    List<String> keys = parameters.column("SOURCE_KEYS", "NAME");
    List<String> first = step.is("USE_L1") ? parameters.column("L1_FIELDS", "NAME") : List.of();
    List<String> second = parameters.column("L2_FIELDS", "NAME");
    String effective =
        parameters.get("L2_STARTDATE_VALUE").equals("INPUT_FIELD")
            ? parameters.get("L2_STARTDATE_INPUT_FIELD")
            : null;
    Set<String> used =
        new HashSet<>(step.is("USE_L0") ? parameters.column("L0_FIELDS", "NAME") : List.of());
    Stream.of(keys, first, second).forEach(used::addAll);
    step.output("FLOW", step.input());
    step.input(
        Shapes.project(
            step,
            step.input(),
            step.input().columns().stream()
                .filter(field -> used.contains(field.name()) || field.name().equals(effective))
                .toList()));
    actionOnTable(step, table(step, step.sink("JdbcScd")))
        .set("keys", keys)
        .set("type1", first)
        .set("type2", second)
        .set("effective", effective)
        .set("startColumn", parameters.get("L2_STARTDATE_FIELD"))
        .set("endColumn", parameters.get("L2_ENDDATE_FIELD"))
        .set(
            "endOfTime",
            fixedEnd
                ? year
                    + "-01-01T"
                    + Objects.requireNonNullElse(
                        step.values().text("L2_ENDDATE_TIME_DETAILS"), "12:00:00")
                : null)
        .set("activeColumn", step.is("USE_L2_ACTIVE") ? parameters.get("L2_ACTIVE_FIELD") : null)
        .set("versionColumn", step.is("USE_L2_VERSION") ? parameters.get("L2_VERSION_FIELD") : null)
        .set(
            "surrogateKey",
            numbering.equals("TABLE_MAX") || parameters.get("TABLE_ACTION").contains("CREATE")
                ? parameters.get("SURROGATE_KEY")
                : null)
        .when(step.is("DIE_ON_ERROR"), "dieOnError");
  }
}
