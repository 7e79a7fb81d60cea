package io.millrace.tests.talend;

import static io.millrace.tests.talend.ItemFile.mapTable;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a tMap and a tXMLMap do beyond a plain join. */
class MapsTest extends ImportFixture {
  private static final String COUNT_TO =
      "CODE_START=System.out.println('load ' + globalMap.get('to')); for (int n = 1; n <= (Integer) globalMap.get('to'); n++) {";

  private static String reloading(String attributes, String key) {
    return "<inputTables name='counts' %s><globalMapKeysValues name='&quot;to&quot;' expression='%s'/></inputTables>"
        .formatted(attributes, key);
  }

  private static ItemFile counter(ItemFile item) {
    return item.node("tJavaFlex_1", COUNT_TO, "CODE_MAIN=counts.n = n;", "CODE_END=}")
        .schema("n:Integer")
        .link("tJavaFlex_1 LOOKUP counts tMap_1");
  }

  @ParameterizedTest
  @CsvSource({"RELOAD, load 2/load 0/load 2/", "CACHE_OR_RELOAD, load 2/load 0/"})
  void aLookupIsReloadedForEachRowThatPassesTheFilter(String mode, String loads) {
    ItemFile item =
        counter(people(new ItemFile(), "Ann;2\nBo;0\nCy;\nDi;2"))
            .node("tMap_1")
            .schema("FLOW", "pairs", "name:String n:Integer")
            .data(
                mapTable(
                    "inputTables",
                    "name='row1' activateExpressionFilter='true' expressionFilter='row1.age != null'"),
                reloading("lookupMode='" + mode + "' matchingMode='ALL_ROWS'", "row1.age"),
                mapTable(
                    "outputTables", "name='pairs'", "name:String=row1.name", "n:Integer=counts.n"))
            .link("tFixedFlowInput_1 FLOW row1 tMap_1")
            .print("tMap_1 FLOW pairs");
    assertThat(output(item).replace('\n', '/')).isEqualTo(loads + "Ann|1/Ann|2/Bo|/Di|1/Di|2/");
  }

  @Test
  void aReloadsKeysMayReadAnEarlierLookup() {
    ItemFile item =
        counter(people(new ItemFile(), "Ann;1\nBo;2"))
            .rows("tFixedFlowInput_2", "name:String limit:Integer", "Ann;3\nBo;1")
            .node("tMap_1")
            .schema("FLOW", "pairs", "name:String limit:Integer n:Integer")
            .data(
                mapTable("inputTables", "name='row1'"),
                mapTable(
                    "inputTables",
                    "name='limits' matchingMode='UNIQUE_MATCH'",
                    "name:String=row1.name"),
                reloading(
                        "lookupMode='RELOAD' matchingMode='UNIQUE_MATCH' innerJoin='true'",
                        "limits.limit")
                    .replace(
                        "</",
                        "<mapperTableEntries name='n' type='id_Integer' expression='row1.age'/></"),
                mapTable(
                    "outputTables",
                    "name='pairs'",
                    "name:String=row1.name",
                    "limit:Integer=limits.limit",
                    "n:Integer=counts.n"))
            .link("tFixedFlowInput_1 FLOW row1 tMap_1")
            .link("tFixedFlowInput_2 LOOKUP limits tMap_1")
            .print("tMap_1 FLOW pairs");
    assertThat(output(item)).isEqualTo("load 3\nload 1\nAnn|3|1\n");
  }

  @Test
  void aReloadedLookupFindsWhatEarlierRowsWrote() {
    String file = "DBNAME='shop.db'";
    ItemFile item =
        people(
                new ItemFile().node("tSQLiteRow_1", file, "QUERY='create table seen (name text)'"),
                "Ann;1\nBo;2\nAnn;3")
            .node(
                "tSQLiteInput_1",
                file,
                "QUERY='select name from seen where name = `' + globalMap.get('to') + '`'")
            .schema("name:String")
            .node("tMap_1")
            .schema("FLOW", "fresh", "name:String")
            .schema("FLOW", "all", "age:Integer known:String")
            .data(
                mapTable("inputTables", "name='row1'"),
                reloading("lookupMode='RELOAD'", "row1.name"),
                mapTable(
                    "outputTables",
                    "name='fresh' activateExpressionFilter='true' expressionFilter='counts.name == null'",
                    "name:String=row1.name"),
                mapTable(
                    "outputTables",
                    "name='all'",
                    "age:Integer=row1.age",
                    "known:String=counts.name"))
            .node("tSQLiteOutput_1", file, "TABLE='seen'")
            .schema("name:String")
            .node("tFileOutputDelimited_1", "FILENAME='all.txt'", "FIELDSEPARATOR='|'")
            .link("tFixedFlowInput_1 FLOW row1 tMap_1")
            .link("tSQLiteInput_1 LOOKUP counts tMap_1")
            .link("tMap_1 FLOW fresh tSQLiteOutput_1")
            .link("tMap_1 FLOW all tFileOutputDelimited_1");
    output(item);
    assertThat(here.read("all.txt")).isEqualTo("1|\n2|\n3|Ann\n");
  }

  @Test
  void joinTablesKeepTheRowsOrderAndErrorsHaveTheirOwnTable() {
    job(
        "tables",
        people(new ItemFile(), "Ann;2\nBo;0\nCy;5")
            .node("tMap_1", "DIE_ON_ERROR=false", "ENABLE_AUTO_CONVERT_TYPE=true")
            .schema("FLOW", "facts", "fact:String")
            .schema("FLOW", "ErrorReject", "errorMessage:String who:String")
            .schema("FLOW", "never", "fact:Boolean")
            .data(
                mapTable("inputTables", "name='row1'"),
                mapTable(
                    "outputTables",
                    "name='ErrorReject' isErrorRejectTable='true'",
                    "who:String=row1.name"),
                mapTable("outputTables", "name='facts'", "fact:String=row1.name + 10 / row1.age"),
                mapTable(
                    "outputTables", "name='more' isJoinTableOf='facts'", "fact:String=row1.age"),
                mapTable("outputTables", "name='never' reject='true'", "fact:Boolean=long.gone"))
            .node("tFileOutputDelimited_1", "FILENAME='errors.txt'", "FIELDSEPARATOR='|'")
            .link("tFixedFlowInput_1 FLOW row1 tMap_1")
            .link("tMap_1 FLOW ErrorReject tFileOutputDelimited_1")
            .print("tMap_1 FLOW facts")
            .print("tMap_1 FLOW never"));
    imported();
    assertThat(run("tables").succeeds().out()).isEqualTo("Ann5\n2\nCy2\n5\n");
    assertThat(here.read("errors.txt")).contains("by zero").endsWith("|Bo\n");
  }

  @Test
  void anXmlMapTakesADocumentApartAndBuildsAnother() {
    here.write(
        "shop.xml",
        "<shop name='North'><item><n>1</n></item><item><n>2</n></item><item><n>3</n></item></shop>");
    ItemFile item =
        new ItemFile()
            .node("tFileInputXML_1", "FILENAME='shop.xml'", "LOOP_QUERY='/'")
            .table("MAPPING", "SCHEMA_COLUMN|QUERY|NODECHECK", "doc|'.'|true")
            .schema("doc:Document")
            .node("tXMLMap_1")
            .schema("FLOW", "built", "body:Document")
            .data(
                """
                <inputTrees name='row1'><nodes name='doc' type='id_Document'>
                  <children name='shop' xpath='row1.doc:/shop'>
                    <children name='name' xpath='row1.doc:/shop/@name'/>
                    <children name='item' xpath='row1.doc:/shop/item' loop='true'>
                      <children name='n' type='id_Integer' xpath='row1.doc:/shop/item/n'/>
                </children></children></nodes></inputTrees>
                <outputTrees name='built' allInOne='true' activateExpressionFilter='true' expressionFilter='[row1.doc:/shop/item/n] != 2'>
                  <nodes name='body' type='id_Document'>
                    <children name='list' xpath='built.body:/list'>
                      <children name='of' xpath='built.body:/list/@of' expression='[row1.doc:/shop/@name]'/>
                      <children name='tenfold' xpath='built.body:/list/tenfold' loop='true' expression='10 * [row1.doc:/shop/item/n]'/>
                </children></nodes></outputTrees>""")
            .link("tFileInputXML_1 FLOW row1 tXMLMap_1")
            .print("tXMLMap_1 FLOW built");
    assertThat(output(item))
        .isEqualTo("<list of=\"North\"><tenfold>10</tenfold><tenfold>30</tenfold></list>\n");
  }

  @Test
  void theSmallLookupsFollowTalendsOwnRules() {
    ItemFile item =
        people(new ItemFile(), "Ann of NY;7\nBob;")
            .rows("tFixedFlowInput_2", "short:String long:String", "ny;New York")
            .rows(
                "tFixedFlowInput_3", "low:Integer high:Integer band:String", "0;5;small\n5;;large")
            .rows("tFixedFlowInput_4", "word:String", "Rob\nBo\nBobby")
            .rows("tFixedFlowInput_5", "word:String", "Bob")
            .node("tReplaceList_1", "LOOKUP_SEARCH_COLUMN=short", "LOOKUP_REPLACEMENT_COLUMN=long")
            .table("COLUMN_OPTIONS", "SCHEMA_COLUMN|REPLACE|CASE_INSENSITIVE", "name|true|true")
            .schema(PEOPLE)
            .node(
                "tIntervalMatch_1",
                "MAIN_COLUMN=age",
                "LOOKUP_MIN=low",
                "LOOKUP_MAX=high",
                "LOOKUP_COLUMN=band")
            .schema("name:String LOOKUP:String")
            .node(
                "tFuzzyMatch_1",
                "MATCHING_TYPE=matchLevenshteinDistance",
                "MATCH=name",
                "LOOKUP_COLUMN=word",
                "MAX=2",
                "ITEMSEPARATOR='+'")
            .schema("name:String LOOKUP:String VALUE:String MATCHING:String")
            .node("tJoin_1")
            .table("JOIN_KEY", "INPUT_COLUMN|LOOKUP_COLUMN", "name|word")
            .schema("a:String b:String c:String d:String")
            .link("tFixedFlowInput_1 FLOW row1 tReplaceList_1")
            .link("tFixedFlowInput_2 LOOKUP list tReplaceList_1")
            .link("tReplaceList_1 FLOW row2 tIntervalMatch_1")
            .link("tFixedFlowInput_3 LOOKUP bands tIntervalMatch_1")
            .link("tIntervalMatch_1 FLOW row3 tFuzzyMatch_1")
            .link("tFixedFlowInput_4 LOOKUP words tFuzzyMatch_1")
            .link("tFuzzyMatch_1 FLOW row4 tJoin_1")
            .link("tFixedFlowInput_5 LOOKUP known tJoin_1")
            .print("tJoin_1 FLOW row5");
    assertThat(output(item)).isEqualTo("Ann of New York|large||\nBob||1|Rob+Bo\n");
  }
}
