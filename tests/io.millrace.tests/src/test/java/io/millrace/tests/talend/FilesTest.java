package io.millrace.tests.talend;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilesTest extends ImportFixture {
  @Test
  void eachKindOfRecordTakesItsOwnLink() {
    here.write("mixed.csv", "H;shop\nD;1;nut\nD;2;bolt\n");
    here.write("mixed.txt", "H shop\nD 7\n");
    here.write("mixed.xml", "<all><a id='1'/><b><n>x</n></b><a id='2'/></all>");
    ItemFile item =
        new ItemFile()
            .node("tFileInputMSDelimited_1", "FILENAME='mixed.csv'", "FIELDSEPARATOR=';'")
            .table("SCHEMAS", "SCHEMA|RECORD", "head|'H'", "line|'D'")
            .schema("FLOW", "row_line_1", "kind:String n:Integer item:String")
            .node(
                "tFileInputMSPositional_1",
                "FILE_NAME='mixed.txt'",
                "HEADER_RECORD_POSITION='0-2'",
                "TRIMALL=true")
            .table("SCHEMAS", "SCHEMA|HEADER|PATTERN", "head|'H'|'2,*'")
            .schema("FLOW", "head", "kind:String name:String")
            .node("tFileInputMSXML_1", "FILENAME='mixed.xml'", "ROOT_LOOP_QUERY='/all'")
            .table("SCHEMAS", "SCHEMA|LOOP_PATH|MAPPING", "ids|'a'|'@id'")
            .schema("FLOW", "ids", "id:Integer")
            .print("tFileInputMSDelimited_1 FLOW row_line_1")
            .print("tFileInputMSPositional_1 FLOW head")
            .print("tFileInputMSXML_1 FLOW ids");
    assertThat(output(item)).isEqualTo("D|1|nut\nD|2|bolt\nH|shop\n1\n2\n");
  }

  @Test
  void jsonPathsGiveAllTheirMatchesAndMayStartAtTheTop() {
    here.write(
        "a.json",
        "{'id':'top','rows':[{'id':'a','at':[1.5,2],'tags':[{'n':'x'},{'n':'y'}]},{'id':'b','at':[3]}]}"
            .replace('\'', '"'));
    ItemFile item =
        new ItemFile()
            .node(
                "tFileInputJSON_1",
                "FILENAME='a.json'",
                "READ_BY=JSONPATH",
                "JSON_LOOP_QUERY='$.rows[*]'",
                "USE_LOOP_AS_ROOT=false")
            .table(
                "MAPPING_JSONPATH",
                "SCHEMA_COLUMN|QUERY",
                "top|'$.id'",
                "id|'id'",
                "at|'at[*]'",
                "tags|'tags[*].n'")
            .schema("top:String id:String at:String tags:String")
            .print("tFileInputJSON_1 FLOW row1");
    assertThat(output(item)).isEqualTo("top|a|[1.5,2]|[\"x\",\"y\"]\ntop|b|[3]|\n");
  }

  @Test
  void wholeFilesAreReadWrittenAndCompared() {
    here.write("old.txt", "é=1 b=2".getBytes(ISO_8859_1));
    ItemFile item =
        new ItemFile()
            .node(
                "tChangeFileEncoding_1",
                "INFILE_NAME='~/old.txt'",
                "USE_INENCODING=true",
                "INENCODING='ISO-8859-1'",
                "OUTFILE_NAME='~/new.txt'",
                "ENCODING='UTF-8'")
            .node("tFileInputRaw_1", "FILENAME='~/new.txt'", "ENCODING='UTF-8'")
            .schema("content:String")
            .node("tFileOutputRaw_1", "FILENAME='~/back.txt'", "ENCODING='ISO-8859-1'")
            .node("tExtractRegexFields_1", "FIELD=content", "REGEX='(.)=(.)'")
            .schema("key:String n:Integer spare:Integer")
            .node("tAddCRCRow_1", "CRC_TYPE=crc32")
            .table("IMPLICATION", "SCHEMA_COLUMN|USE_IN_CRC", "key|false", "n|true")
            .schema("key:String CRC:Long")
            .node(
                "tFileCompare_1",
                "FILE='~/old.txt'",
                "FILE_REF='~/back.txt'",
                "DIFFER_MESSAGE='other'",
                "NO_DIFFER_MESSAGE='same'")
            .schema("file:String differ:Integer message:String")
            .link("tFileInputRaw_1 FLOW row1 tFileOutputRaw_1")
            .link("tFileOutputRaw_1 FLOW row2 tExtractRegexFields_1")
            .link("tExtractRegexFields_1 FLOW row3 tAddCRCRow_1")
            .print("tAddCRCRow_1 FLOW row4")
            .print("tFileCompare_1 FLOW row5");
    assertThat(output(item))
        .isEqualTo("é|2212294583\nb|450215437\n" + here.path("old.txt") + "|0|same\n");
    assertThat(here.read("new.txt")).isEqualTo("é=1 b=2");
  }

  @Test
  void floatsAreRoundedAndXmlIsSpeltAsInTalend() {
    here.write("in.csv", "O'Neil & \"Co\";48.8566140;yes\n;;\n");
    output(
        new ItemFile()
            .node("tFileInputDelimited_1", "FILENAME='in.csv'", "FIELDSEPARATOR=';'")
            .schema("name:String at:Float flag:Character")
            .node("tFileOutputXML_1", "FILENAME='out.xml'", "ROW_TAG='row'")
            .link("tFileInputDelimited_1 FLOW row1 tFileOutputXML_1"));
    assertThat(here.read("out.xml"))
        .isEqualTo(
            """
            <?xml version="1.0" encoding="UTF-8"?>
            <root>
            <row>
            <name>O&apos;Neil &amp; &quot;Co&quot;</name>
            <at>48.856613</at>
            <flag>y</flag>
            </row>
            <row>
            <name></name>
            <at></at>
            <flag></flag>
            </row>
            </root>
            """);
  }

  @ParameterizedTest
  @CsvSource({
    "HH:mm, 7:05, yyyy-MM-dd HH:mm, 1970-01-01 07:05",
    "dd.MM.yy, 01.02.69, yyyy-DDD, 1969-032"
  })
  void datesFollowSimpleDateFormatWhereAColumnWouldNot(
      String read, String text, String written, String expected) {
    ItemFile item =
        new ItemFile()
            .rows("tFixedFlowInput_1", "day:Date", text)
            .node("tLogRow_1")
            .schema("day:Date")
            .link("tFixedFlowInput_1 FLOW row1 tLogRow_1");
    here.write(
        "talend/process/dates_0.1.item",
        item.text().replaceFirst("dd/MM/yyyy", read).replace("dd/MM/yyyy", written));
    imported();
    assertThat(run("dates").succeeds().out()).isEqualTo(expected + "\n");
  }
}
