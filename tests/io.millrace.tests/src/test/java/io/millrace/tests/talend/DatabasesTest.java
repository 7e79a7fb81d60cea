package io.millrace.tests.talend;

import static io.millrace.tests.talend.ItemFile.mapTable;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.servers.MariaDbServer;
import io.millrace.testkit.servers.PostgresServer;
import io.millrace.testkit.servers.TestDatabase;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One job goes through the database families, against each real server. */
class DatabasesTest extends ImportFixture {
  private static final String[] SHARED = {
    "USE_EXISTING_CONNECTION=true", "CONNECTION=tConnection_1"
  };

  @ParameterizedTest
  @ValueSource(strings = {"Postgresql", "Mysql"})
  void aJobLoadsQueriesAndTransformsItsTables(String vendor) {
    TestDatabase database =
        vendor.equals("Mysql") ? MariaDbServer.newDatabase() : PostgresServer.newDatabase();
    database.execute(
        "create table pairs (older varchar(9), younger varchar(9))",
        "create table notes (note varchar(20))",
        vendor.equals("Mysql")
            ? "create procedure jot(text varchar(20)) insert into notes values (text)"
            : "create procedure jot(text varchar) language sql as 'insert into notes values (text)'");
    String[] login = {
      "HOST='127.0.0.1'",
      "PORT='" + database.port() + "'",
      "DBNAME='" + database.url().replaceAll(".*/|\\?.*", "") + "'",
      "USER='" + database.user() + "'",
      "PASS=unread",
      "PROPERTIES='" + database.url().replaceFirst("[^?]*\\??", "") + "'"
    };
    here.write(
        "talend/process/load_0.1.item",
        job(login)
            .text()
            .replaceAll(
                "'t(ELT)?(Connection|Output|Commit|Input|Row|SP|SCD|TableList|Map)'(?= posX)",
                "'t$1" + vendor + "$2'")
            .replace("'t" + vendor + "Map'", "'tMap'"));
    imported().says("1 converted");
    here.env(
        here.read("new/import-report.md").replaceFirst("(?s).*?`(\\w+_PASSWORD)`.*", "$1"),
        database.password());

    assertThat(run("load").succeeds().says("absent").out())
        .isEqualTo("Bo|Ann\nAnn|\nhistory\nnotes\npairs\npeople\n");
    assertThat(database.rows("select name, age from people order by 1"))
        .containsExactly("Ann|2", "Bo|3");
    assertThat(database.rows("select * from pairs")).containsExactly("Bo|Ann");
    assertThat(database.rows("select * from notes order by 1"))
        .containsExactly("Ann", "Ann!", "Bo", "Bo!");
    assertThat(database.rows("select id, name, age from history order by 1"))
        .containsExactly("1|Bo|3", "2|Ann|2");
  }

  private static ItemFile job(String[] login) {
    return new ItemFile()
        .node("tRow_1", login)
        .set("QUERY='drop table absent'")
        .node("tConnection_1", login)
        .rows("tFixedFlowInput_1", PEOPLE, "Ann;1\nAnn;2\nBo;3")
        .node("tOutput_1", SHARED)
        .set("TABLE='people'", "TABLE_ACTION=CREATE", "DATA_ACTION=INSERT_OR_UPDATE")
        .inside(
            "<metadata connector='FLOW'><column name='name' length='9' key='true'/><column name='age' type='id_Integer' nullable='true'/></metadata>")
        .node("tCommit_1", "CONNECTION=tConnection_1")
        .node("tELTInput_1")
        .node("tELTMap_1", login)
        .data(
            """
            <InputTables name='people' tableName='people' joinType='NO_JOIN'/>
            <InputTables name='other' alias='other' tableName='people' joinType='INNER_JOIN'>
              <DBMapperTableEntries name='age' operator='&lt;' expression='people.age' join='true'/></InputTables>
            <OutputTables name='pairs'><DBMapperTableEntries expression='people.name'/><DBMapperTableEntries expression='other.name'/></OutputTables>""")
        .node("tELTOutput_1", "DATA_ACTION=INSERT")
        .schema("older:String younger:String")
        .node("tInput_1", login)
        .set(
            "QUERY='select concat(` `, name), age '\n+ 'from people order by 2 desc'",
            "TRIM_ALL_COLUMN=true")
        .schema(PEOPLE)
        .node("tInput_2", login)
        .set("QUERY='select name from people where age < ' + globalMap.get('age')")
        .schema("name:String")
        .node("tMap_1")
        .schema("FLOW", "pair", "older:String younger:String")
        .schema("FLOW", "same", PEOPLE)
        .data(
            mapTable("inputTables", "name='row2'"),
            "<inputTables name='row3' lookupMode='RELOAD'><globalMapKeysValues name='&quot;age&quot;' expression='row2.age'/></inputTables>",
            mapTable(
                "outputTables",
                "name='pair'",
                "older:String=row2.name",
                "younger:String=row3.name"),
            mapTable(
                "outputTables", "name='same'", "name:String=row2.name", "age:Integer=row2.age"))
        .node("tSP_1", login)
        .set("SP_NAME='jot'")
        .table("SP_ARGS", "COLUMN|TYPE", "name|IN")
        .node("tRow_2", login)
        .set("QUERY='insert into notes values (?)'", "USE_PREPAREDSTATEMENT=true")
        .table(
            "SET_PREPAREDSTATEMENT_PARAMETERS",
            "PARAMETER_INDEX|PARAMETER_TYPE|PARAMETER_VALUE",
            "1|String|row4.name + '!'")
        .node("tSCD_1", login)
        .set(
            "TABLE='history'",
            "TABLE_ACTION=CREATE",
            "USE_L2=true",
            "SK_CREATION=TABLE_MAX",
            "SURROGATE_KEY=id",
            "L2_STARTDATE_FIELD=since",
            "L2_ENDDATE_FIELD=till",
            "L2_ENDDATE_VALUE=FIXED_VALUE",
            "L2_ENDDATE_FIXED_VALUE='2500'")
        .table("SOURCE_KEYS", "NAME", "name")
        .table("L2_FIELDS", "NAME", "age")
        .node("tTableList_1", "CONNECTION=tConnection_1")
        .node("tJava_1", "CODE=System.out.println(globalMap.get('tTableList_1_CURRENT_TABLE'));")
        .link("tFixedFlowInput_1 FLOW row1 tOutput_1")
        .link("tELTInput_1 TABLE people tELTMap_1")
        .link("tELTMap_1 TABLE pairs tELTOutput_1")
        .link("tInput_1 FLOW row2 tMap_1")
        .link("tInput_2 LOOKUP row3 tMap_1")
        .print("tMap_1 FLOW pair")
        .link("tMap_1 FLOW same tSP_1")
        .link("tSP_1 FLOW row4 tRow_2")
        .link("tRow_2 FLOW row5 tSCD_1")
        .link("tTableList_1 ITERATE each tJava_1");
  }
}
