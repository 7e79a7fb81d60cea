package io.millrace.tests.talend;

import static io.millrace.tests.talend.ItemFile.mapTable;

/** Talend jobs that several tests use. */
final class Samples {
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
}
