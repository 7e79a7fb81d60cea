package io.millrace.tests.talend;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class OutputsTest extends ImportFixture {
  @Test
  void splitAndZippedFilesAreThereForWhatFollows() throws IOException {
    ItemFile item =
        people(new ItemFile(), "a|b;1\nc\"d;2\ne;")
            .node(
                "tJavaRow_1",
                "CODE=output_row.name = input_row.name.replace(`|`, `\\n`); output_row.age = input_row.age;")
            .schema(PEOPLE)
            .node(
                "tFileOutputDelimited_1",
                "FILENAME='~/p.csv'",
                "FIELDSEPARATOR=','",
                "CSV_OPTION=true",
                "TEXT_ENCLOSURE='''",
                "INCLUDEHEADER=true",
                "SPLIT=true",
                "SPLIT_EVERY=2")
            .schema(PEOPLE)
            .node(
                "tFileOutputXML_1",
                "FILENAME='~/p.xml'",
                "ROW_TAG='name'",
                "SPLIT=true",
                "SPLIT_EVERY=2")
            .table("MAPPING", "SCHEMA_COLUMN|AS_ATTRIBUTE|SCHEMA_COLUMN_NAME", "age|true|true")
            .schema(PEOPLE)
            .node(
                "tFileOutputDelimited_2",
                "FILENAME='~/' + TalendDate.getDate('CCYY').length() + 'z.csv'",
                "FIELDSEPARATOR=';'",
                "COMPRESS=true")
            .schema("age:Integer")
            .node(
                "tFileInputDelimited_1",
                "FILENAME='~/4z.zip'",
                "FIELDSEPARATOR=';'",
                "UNCOMPRESS=true",
                "REMOVE_EMPTY_ROW=true")
            .schema("age:Integer")
            .node("tJava_1", "CODE=System.out.println(new java.io.File('~/p1.csv').exists());")
            .link("tFixedFlowInput_1 FLOW row1 tJavaRow_1")
            .link("tJavaRow_1 FLOW row2 tFileOutputDelimited_1")
            .link("tFileOutputDelimited_1 FLOW row3 tFileOutputXML_1")
            .link("tFileOutputXML_1 FLOW row4 tFileOutputDelimited_2")
            .link("tFileOutputDelimited_1 COMPONENT_OK ok tJava_1")
            .link("tFixedFlowInput_1 SUBJOB_OK then tFileInputDelimited_1")
            .print("tFileInputDelimited_1 FLOW row5");

    assertThat(output(item)).isEqualTo("true\n1\n2\n");
    assertThat(here.read("p0.csv"))
        .isEqualTo("\"name\",\"age\"\n\"a\nb\",\"1\"\n\"c\"\"d\",\"2\"\n");
    assertThat(here.read("p1.csv")).isEqualTo("\"name\",\"age\"\n\"e\",\n");
    String head = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<root>\n";
    assertThat(here.read("p0.xml"))
        .startsWith(head)
        .endsWith("<name>c&quot;d</name>\n</name>\n</root>\n");
    assertThat(here.read("p1.xml"))
        .isEqualTo(head + "<name age=\"\">\n<name>e</name>\n</name>\n</root>\n");
    try (ZipFile zip = new ZipFile(here.path("4z.zip").toFile())) {
      assertThat(zip.stream().map(ZipEntry::getName)).containsExactly("4z.csv");
    }
    assertThat(here.path("").toFile().list())
        .noneMatch(name -> name.matches(".*whole.*|p2.*|.*[pz]\\.csv"));
  }

  @Test
  void aDocumentIsWrittenAtTheCommit() {
    for (String name : List.of("two", "one")) {
      job(
          name,
          new ItemFile()
              .rows("tFixedFlowInput_1", "doc:String", name.equals("one") ? "<a/>" : "<b/>\n<c/>")
              .node(
                  "tFileOutputXML_1",
                  "FILENAME='~/d.xml'",
                  "INPUT_IS_DOCUMENT=true",
                  "DOCUMENT_COL=doc",
                  "ENCODING='UTF-8'")
              .schema("doc:String")
              .link("tFixedFlowInput_1 FLOW row1 tFileOutputXML_1"));
    }
    imported();

    run("one").succeeds();
    run("two").exits(1).says("a second document");
    assertThat(here.read("d.xml")).isEqualTo("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<a/>\n");
  }

  @Test
  void aPivotIsWrittenAtTheCommitUnlessAValueWouldShiftItsColumns() {
    here.write("in.csv", "ann;tea;1\nbob;jam;2\nann;jam;é\nann;tea;4\n");
    job(
        "pivot",
        new ItemFile()
            .node("tFileInputDelimited_1", "FILENAME='~/in.csv'", "FIELDSEPARATOR=';'")
            .schema("who:String what:String n:String")
            .node(
                "tPivotToColumnsDelimited_1",
                "PIVOT_COLUMN=what",
                "AGGREGATION_COLUMN=n",
                "AGGREGATION_FUNCTION=last",
                "FILENAME='~/p.csv'",
                "FIELDSEPARATOR=','",
                "ROWSEPARATOR='\\n'",
                "ENCODING='UTF-8'")
            .table("GROUPBYS", "INPUT_COLUMN", "who")
            .link("tFileInputDelimited_1 FLOW row1 tPivotToColumnsDelimited_1"));
    imported();

    run("pivot", "--dry-run").succeeds();
    assertThat(here.path("p.csv")).doesNotExist();
    run("pivot").succeeds();
    here.write("in.csv", "ann;tea;1,5\n");
    run("pivot").exits(1).says("'1,5' holds the separator");
    assertThat(here.read("p.csv")).isEqualTo("who,tea,jam\nann,4,é\nbob,,2\n");
    here.write("in.csv", "");
    run("pivot").succeeds();
    assertThat(here.read("p.csv")).isEqualTo("who\n");
  }

  @Test
  void rawContentIsWrittenAtTheCommitByteForByte() {
    byte[] bytes = new byte[256];
    for (int value = 0; value < bytes.length; value++) {
      bytes[value] = (byte) (255 - value);
    }
    here.write("in.bin", bytes);
    job(
        "raw",
        people(new ItemFile(), "ann;1\nzoë;2")
            .node("tFileOutputRaw_1", "FILENAME='~/' + row1.age + '.txt'", "ENCODING='UTF-8'")
            .node("tFileInputRaw_1", "FILENAME='~/in.bin'", "AS_INPUTSTREAM=true")
            .schema("content:Object")
            .node("tFileOutputRaw_2", "FILENAME='~/copy.gz'", "ENCODING='UTF-8'")
            .link("tFixedFlowInput_1 FLOW row1 tFileOutputRaw_1")
            .link("tFileInputRaw_1 FLOW row2 tFileOutputRaw_2"));
    job(
        "twice",
        people(new ItemFile(), "bob;1\neve;2")
            .node("tFileOutputRaw_1", "FILENAME='~/1.txt'", "ENCODING='UTF-8'")
            .link("tFixedFlowInput_1 FLOW row1 tFileOutputRaw_1"));
    imported();

    run("raw", "--dry-run").succeeds();
    assertThat(here.path("")).isDirectoryNotContaining("glob:**.{txt,gz}");
    run("raw").succeeds();
    run("twice").exits(1).says("a second row");
    assertThat(here.read("1.txt") + here.read("2.txt")).isEqualTo("annzoë");
    assertThat(here.path("copy.gz")).hasBinaryContent(bytes);
  }

  @Test
  void eachRowIsFollowedByItsChildren() {
    ItemFile item =
        new ItemFile()
            .rows("tFixedFlowInput_1", "id:Integer name:String", "2;Bob\n1;Ann\n3;")
            .rows("tFixedFlowInput_2", "of:Integer item:String", "1;nut\n2;bolt\n1;pin\n9;lost")
            .rows("tFixedFlowInput_3", "item:String", "nut")
            .node(
                "tFileOutputMSDelimited_1",
                "FILENAME='~/a.csv'",
                "ROWSEPARATOR='\\n'",
                "FIELDSEPARATOR=';'")
            .table(
                "SCHEMAS",
                "SCHEMA|PARENT_ROW|PARENT_KEY_COLUMN|KEY_COLUMN",
                "row2|row1|'id'|'of'",
                "row1|||'id'",
                "row3|row2|'item'|'item'")
            .rows("tFixedFlowInput_4", PEOPLE, "Annabel;7")
            .node("tFileOutputMSPositional_1", "FILE_NAME='~/a.txt'", "ROWSEPARATOR='\\n'")
            .table(
                "SCHEMAS",
                "SCHEMA|PARENT_ROW|PATTERN|PADDING_CHAR|ALIGN|KEEP",
                "row4||'3,4'|`.`|`C`|`M`")
            .link("tFixedFlowInput_1 FLOW row1 tFileOutputMSDelimited_1")
            .link("tFixedFlowInput_2 FLOW row2 tFileOutputMSDelimited_1")
            .link("tFixedFlowInput_3 FLOW row3 tFileOutputMSDelimited_1")
            .link("tFixedFlowInput_4 FLOW row4 tFileOutputMSPositional_1");
    output(item);
    assertThat(here.read("a.csv")).isEqualTo("2;Bob\n2;bolt\n1;Ann\n1;nut\nnut\n1;pin\n3;\n");
    assertThat(here.read("a.txt")).isEqualTo("nab.7..\n");
  }

  @Test
  void ldifIsWrappedAndEncoded() {
    ItemFile item =
        new ItemFile()
            .rows(
                "tFixedFlowInput_1",
                "dn:String mail:String sn:String",
                "cn=a;x,y;é\ncn=b;;\ncn=c;;0123456789abcdefghij")
            .node("tFileOutputLDIF_1", "FILENAME='~/a.ldif'", "WRAP=18", "CHANGETYPE=modify")
            .table(
                "MODIFYCONFIG",
                "SCHEMA_COLUMN|OPERATION|ISMULTIVALUE|SEPARATOR",
                "mail|add|true|','",
                "sn|replace|false|")
            .schema("dn:String mail:String sn:String")
            .link("tFixedFlowInput_1 FLOW row1 tFileOutputLDIF_1");
    output(item);
    assertThat(here.read("a.ldif"))
        .isEqualTo(
            """
            version: 1
            dn: cn=a
            changetype: modify
            add: mail
            mail: x
            mail: y
            -
            replace: sn
            sn:: w6k=
            -

            dn: cn=c
            changetype: modify
            replace: sn
            sn: 0123456789abcd
             efghij
            -

            """);
  }

  @Test
  void theConsoleIsRedirectedAndPutBack() {
    ItemFile item =
        new ItemFile()
            .node(
                "tJava_1",
                "CODE=System.out.println('before'); globalMap.put('old', System.out);"
                    + " System.setOut(new java.io.PrintStream('~/log.txt')); System.out.println('jobVersion ' + jobVersion);")
            .rows("tFixedFlowInput_1", PEOPLE, "Ann;3")
            .node("tJava_2", "CODE=System.out.println('later');")
            .node(
                "tJava_3",
                "CODE=System.setOut((java.io.PrintStream) globalMap.get('old')); System.out.println('after');")
            .link("tJava_1 SUBJOB_OK a tFixedFlowInput_1")
            .link("tFixedFlowInput_1 SUBJOB_OK b tJava_2")
            .link("tJava_2 SUBJOB_OK c tJava_3")
            .print("tFixedFlowInput_1 FLOW row1");
    PrintStream own = System.out;
    try {
      assertThat(output(item)).isEqualTo("before\nafter\n");
    } finally {
      System.setOut(own);
    }
    assertThat(here.read("log.txt")).isEqualTo("jobVersion 0.1\nAnn|3\nlater\n");
  }

  @Test
  void aDownloadGoesThroughItsProxy() throws IOException {
    HttpServer proxy =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    proxy.createContext(
        "/",
        call -> {
          byte[] asked = call.getRequestURI().toString().getBytes(StandardCharsets.UTF_8);
          call.sendResponseHeaders(200, asked.length);
          call.getResponseBody().write(asked);
          call.close();
        });
    proxy.start();
    int port = proxy.getAddress().getPort();
    // Only a proxy is asked for a whole URL.
    String url = "http://127.0.0.1:" + port + "/a.txt";
    try {
      output(
          new ItemFile()
              .node(
                  "tFileFetch_1",
                  "URI='" + url + "'",
                  "DIRECTORY='~/got'",
                  "USE_PROXY=true",
                  "PROXY_HOST='127.0.0.1'",
                  "PROXY_PORT='" + port + "'"));
    } finally {
      proxy.stop(0);
    }
    assertThat(here.read("got/a.txt")).isEqualTo(url);
  }
}
