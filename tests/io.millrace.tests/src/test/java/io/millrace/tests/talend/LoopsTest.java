package io.millrace.tests.talend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;

/** Talend passes each row all the way before it makes the next, and jobs rely on that. */
class LoopsTest extends ImportFixture {
  @Test
  void aUniteGathersTheRowsOfAllIterations() {
    here.write("in/a.txt", "3\n1\n");
    here.write("in/b.txt", "2\n");
    ItemFile item =
        new ItemFile()
            .node("tFileList_1", "DIRECTORY='in'")
            .node(
                "tFileInputDelimited_1",
                "FILENAME=(String) globalMap.get('tFileList_1_CURRENT_FILEPATH')",
                "FIELDSEPARATOR=';'")
            .schema("n:Integer")
            .rows("tFixedFlowInput_1", "n:Integer", "9")
            .node("tUnite_1")
            .schema("n:Integer")
            .node("tFileOutputDelimited_1", "FILENAME='all.txt'", "FIELDSEPARATOR=';'")
            .node(
                "tJava_1",
                "CODE=System.out.println(globalMap.get('tFileOutputDelimited_1_NB_LINE'));")
            .link("tFileList_1 ITERATE each tFileInputDelimited_1")
            .link("tFileInputDelimited_1 FLOW row1 tUnite_1")
            .link("tFixedFlowInput_1 FLOW row2 tUnite_1")
            .link("tUnite_1 FLOW row3 tFileOutputDelimited_1")
            .link("tFileList_1 SUBJOB_OK ok tJava_1");
    assertThat(output(item)).isEqualTo("4\n");
    assertThat(here.read("all.txt")).isEqualTo("3\n1\n2\n9\n");
  }

  @Test
  void aLoopSeesWhatJavaSetForItsOwnRowAndATriggerBehindItFiresOnce() {
    ItemFile item =
        new ItemFile()
            .context("Default", "who:String=")
            .rows("tFixedFlowInput_1", "name:String born:Date", "Ann;01/02/2000\nBo;03/04/2001")
            .node("tJavaRow_1", "CODE=context.who = row1.name; row2.born = row1.born;")
            .schema("born:Date")
            .node("tFlowToIterate_1", "DEFAULT_MAP=false")
            .table("MAP", "KEY|VALUE", "'day'|born")
            .node(
                "tJava_1",
                "CODE=System.out.println(context.who + TalendDate.formatDate('yy', (Date) globalMap.get('day')));")
            .node("tSetEnv_1")
            .table(
                "PARAMS",
                "NAME|VALUE",
                "'millrace.test.who'|System.getProperty('millrace.test.who', '') + context.who")
            .node("tJava_2", "CODE=System.out.println(System.clearProperty('millrace.test.who'));")
            .link("tFixedFlowInput_1 FLOW row1 tJavaRow_1")
            .link("tJavaRow_1 FLOW row2 tFlowToIterate_1")
            .link("tFlowToIterate_1 ITERATE each tJava_1")
            .link("tJavaRow_1 FLOW row3 tSetEnv_1")
            .link("tSetEnv_1 COMPONENT_OK ok tJava_2");
    assertThat(output(item)).isEqualTo("Ann00\nBo01\nAnnBo\n");
  }

  @Test
  void anInnerLoopCountsItsRowsAnewEachTime() {
    ItemFile item =
        new ItemFile()
            .node("tForeach_1")
            .table("VALUES", "VALUE", "'x'", "'y'")
            .rows("tFixedFlowInput_1", "name:String", "Ann\nBo")
            .node("tFlowToIterate_1")
            .node(
                "tJava_1",
                "CODE=System.out.print(row1.name + (Integer) globalMap.get('tFlowToIterate_1_CURRENT_ITERATION'));")
            .link("tForeach_1 ITERATE outer tFixedFlowInput_1")
            .link("tFixedFlowInput_1 FLOW row1 tFlowToIterate_1")
            .link("tFlowToIterate_1 ITERATE inner tJava_1");
    assertThat(output(item)).isEqualTo("Ann1Bo2Ann1Bo2");
  }

  @Test
  void aChildGivesItsRowsBack() {
    job(
        "child",
        people(new ItemFile(), "Ann;1\nBo;2")
            .node("tBufferOutput_1")
            .link("tFixedFlowInput_1 FLOW row1 tBufferOutput_1"));
    job(
        "parent",
        new ItemFile()
            .node("tRunJob_1", "PROCESS=child")
            .node("tRunJob_2", "PROCESS=child")
            .schema("who:String age:Double")
            .print("tRunJob_2 FLOW row1")
            .node("tJava_1", "CODE=System.out.println('end');")
            .link("tRunJob_2 SUBJOB_OK ok tJava_1"));
    imported();
    assertThat(run("parent").succeeds().out()).isEqualTo("Ann|1.0\nBo|2.0\nend\n");
  }

  @Test
  void webServicesAreCalledWithEachRowsValues() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        call -> {
          String path = call.getRequestURI().getPath();
          byte[] answer =
              (path.equals("/list")
                      ? "[{\"name\":\"Ann\"},{\"name\":\"Bo\"}]"
                      : path + new String(call.getRequestBody().readAllBytes(), UTF_8))
                  .getBytes(UTF_8);
          call.sendResponseHeaders(path.endsWith("Bo") ? 404 : 200, answer.length);
          call.getResponseBody().write(answer);
          call.close();
        });
    server.start();
    try {
      ItemFile item =
          new ItemFile()
              .context("Default", "site:String=http://127.0.0.1:" + server.getAddress().getPort())
              .node(
                  "tFileInputJSON_1",
                  "USEURL=true",
                  "URLPATH=context.site + '/list'",
                  "READ_BY=JSONPATH",
                  "JSON_LOOP_QUERY='$[*]'")
              .table("MAPPING_JSONPATH", "SCHEMA_COLUMN|QUERY", "string|'name'")
              .schema("string:String")
              .node("tRESTClient_1", "URL=context.site + '/greet/' + row1.string", "METHOD=POST")
              .schema("RESPONSE", "RESPONSE", "string:String")
              .schema("FAULT", "FAULT", "errorCode:Integer")
              .node("tHttpRequest_1", "URI=context.site + '/page'", "METHOD_CHOSED=GET")
              .schema("ResponseContent:String")
              .link("tFileInputJSON_1 FLOW row1 tRESTClient_1")
              .print("tRESTClient_1 RESPONSE row2")
              .print("tRESTClient_1 FAULT row3")
              .print("tHttpRequest_1 FLOW row4");
      assertThat(output(item)).isEqualTo("/greet/AnnAnn\n404\n/page\n");
    } finally {
      server.stop(0);
    }
  }

  @Test
  void aWatchTellsOfFilesAndAParameterAnswersADialog() {
    here.write("in/a.txt", "");
    ItemFile item =
        new ItemFile()
            .node("tMsgBox_1", "MESSAGE='Which name?'", "BUTTONS=question")
            .node(
                "tWaitForFile_1",
                "DIRECTORY='~/in'",
                "FILEMASK='*.txt'",
                "INCLUDE_PRESENT=true",
                "ACTION_ON=filecreated",
                "WAIT=0",
                "MAX_ITERATIONS=3")
            .node(
                "tJava_1",
                "CODE=System.out.println(globalMap.get('tWaitForFile_1_FILENAME') + ' ' + (globalMap.get('tWaitForFile_1_CREATED_FILE') != null));")
            .node("tFileTouch_1", "FILENAME='~/in/' + globalMap.get('tMsgBox_1_RESULT')")
            .link("tMsgBox_1 SUBJOB_OK ok tWaitForFile_1")
            .link("tWaitForFile_1 ITERATE each tJava_1")
            .link("tJava_1 COMPONENT_OK ok tFileTouch_1");
    assertThat(output(item, "--set", "msgBoxAnswer=b.txt")).isEqualTo("a.txt false\nb.txt true\n");
  }
}
