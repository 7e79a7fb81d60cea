package io.millrace.tests.talend;

import static io.millrace.tests.talend.ItemFile.mapTable;

/** Talend jobs that several tests use. */
final class Samples {
  private static final String[] SHARED = {
    "USE_EXISTING_CONNECTION=true", "CONNECTION=tConnection_1"
  };

  private Samples() {}

  static ItemFile hello(String text) {
    return new ItemFile().node("tJava_1", "CODE=System.out.println('" + text + "');");
  }

  /** Two files, joined by a tMap that has a variable and two outputs. */
  static ItemFile orders() {
    return new ItemFile()
        .node(
            "tFileInputDelimited_1",
            "FILENAME='C:\\\\Users\\\\ann\\\\sales\\\\orders.csv'",
            "FIELDSEPARATOR=';'",
            "HEADER=1",
            "ENCODING='ISO-8859-15'")
        .schema("id:Integer! code:String placed:Date amount:Integer!")
        .node(
            "tFileInputDelimited_2",
            "FILENAME='C:/Users/ann/sales/shops.csv'",
            "FIELDSEPARATOR=','",
            "CSV_OPTION=true",
            "TEXT_ENCLOSURE='''")
        .schema("code:String town:String")
        .node("tMap_1")
        .schema("FLOW", "known", "id:Integer! town:String due:Date total:Integer!")
        .schema("FLOW", "lost", "id:Integer! code:String")
        .inside(
            "<nodeData>"
                + mapTable("varTables", "name='Var'", "sum:Integer!=Var.sum + row1.amount")
                + mapTable(
                    "outputTables",
                    "name='known'",
                    "id:Integer!=row1.id ",
                    "town:String=StringHandling.UPCASE(row2.town)",
                    "due:Date=TalendDate.addDate(row1.placed, 1, 'MM')",
                    "total:Integer!=Var.sum")
                + mapTable(
                    "outputTables",
                    "name='lost' rejectInnerJoin='true'",
                    "id:Integer!=row1.id",
                    "code:String=row1.code")
                + mapTable("inputTables", "name='row1'")
                + mapTable(
                    "inputTables",
                    "name='row2' innerJoin='true' matchingMode='UNIQUE_MATCH'",
                    "code:String=row1.code",
                    "town:String=")
                + "</nodeData>")
        .node(
            "tFileOutputDelimited_1",
            "FILENAME='C:/Users/ann/sales/due.csv'",
            "FIELDSEPARATOR=';'",
            "ROWSEPARATOR='\\n'",
            "INCLUDEHEADER=true",
            "ENCODING='ISO-8859-15'")
        .schema("id:Integer! town:String due:Date total:Integer!")
        .node("tLogRow_1", "FIELDSEPARATOR='|'")
        .schema("id:Integer! code:String")
        .node(
            "tJava_1",
            "CODE=System.out.println((Integer) globalMap.get('tFileInputDelimited_1_NB_LINE'));")
        .link("tFileInputDelimited_1 FLOW row1 tMap_1")
        .link("tFileInputDelimited_2 LOOKUP row2 tMap_1")
        .link("tMap_1 FLOW known tFileOutputDelimited_1")
        .link("tMap_1 FLOW lost tLogRow_1")
        .link("tFileInputDelimited_1 SUBJOB_OK ok tJava_1")
        .beside("<note text='Dues by town' posX='0' posY='0' sizeWidth='200' sizeHeight='40'/>");
  }

  /** Each family of a vendor's database components. */
  static String databases(String vendor, String... login) {
    return transform(load(login), login)
        .text()
        .replaceAll(
            "'t(ELT)?(Connection|Output|Commit|Input|Row|SP|SCD|TableList|(?<=ELT)Map)'(?= posX)",
            "'t$1" + vendor + "$2'");
  }

  private static ItemFile load(String... login) {
    return new ItemFile()
        .node("tRow_1", login)
        .set("QUERY='drop table absent'")
        .node("tConnection_1", login)
        .rows("tFixedFlowInput_1", ImportFixture.PEOPLE, "Ann;1\nAnn;2\nBo;3")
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
        .schema("older:String younger:String");
  }

  private static ItemFile transform(ItemFile item, String... login) {
    return item.node("tInput_1", login)
        .set(
            "QUERY='select concat(` `, name), age '\n+ 'from people order by 2 desc'",
            "TRIM_ALL_COLUMN=true")
        .schema(ImportFixture.PEOPLE)
        .node("tInput_2", login)
        .set("QUERY='select name from people where age < ' + globalMap.get('age')")
        .schema("name:String")
        .node("tMap_1")
        .schema("FLOW", "pair", "older:String younger:String")
        .schema("FLOW", "same", ImportFixture.PEOPLE)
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
