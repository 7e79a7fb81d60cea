package io.millrace.tests.talend;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

class TalendImportTest extends ImportFixture {
  @Test
  void aMapGivesTalendsBytes() throws IOException {
    job("orders", Samples.orders());
    here.write(
        "orders.csv",
        "whatever;the;header;says\n1;a;31/1/2026;5\n2;\"x;01/02/2026;6\n3;;;7;extra\n");
    here.write("shops.csv", "a,Old\na,\"Zürich, Nord\"\n,Nowhere\n");
    imported().says("1 job: 1 converted");

    assertThat(run("orders", "--set", "salesFolder=.").succeeds().out()).isEqualTo("2|\"x\n3\n");
    assertThat(Files.readString(here.path("due.csv"), ISO_8859_1))
        .isEqualTo("id;town;due;total\n1;ZÜRICH, NORD;28/02/2026;5\n3;NOWHERE;;12\n");
    assertThat(here.read("new/millrace.yaml")).contains("salesFolder: C:/Users/ann/sales");
    assertThat(here.read("new/jobs/orders.job.yaml"))
        .contains(
            "path: ${salesFolder}/orders.csv",
            "code: row.code",
            "match: last",
            "text: Dues by town",
            "orders: [160, 120]");
  }

  @Test
  void rowComponentsKeepTalendsRulesForNullAndCase() {
    job(
        "rows",
        people(new ItemFile(), "Bo;7\nann;30\nANN;31\nCy;\nDi;30")
            .node("tUniqRow_1")
            .schema(PEOPLE)
            .table("UNIQUE_KEY", "SCHEMA_COLUMN|KEY_ATTRIBUTE|CASE_SENSITIVE", "name|true|false")
            .node("tFilterRow_1")
            .schema(PEOPLE)
            .table("CONDITIONS", "INPUT_COLUMN|FUNCTION|OPERATOR|RVALUE", "age||>|5")
            .node("tAggregateRow_1", "LIST_DELIMITER='+'")
            .schema("names:String years:Integer")
            .table("GROUPBYS", "OUTPUT_COLUMN|INPUT_COLUMN", "years|age")
            .table(
                "OPERATIONS",
                "OUTPUT_COLUMN|FUNCTION|INPUT_COLUMN|IGNORE_NULL",
                "names|list|name|false")
            .node("tSortRow_1")
            .schema("names:String years:Integer")
            .table("CRITERIA", "COLNAME|SORT|ORDER", "years|alpha|asc")
            .node("tLogRow_1", "FIELDSEPARATOR='|'")
            .schema("names:String years:Integer")
            .link("tFixedFlowInput_1 FLOW row1 tUniqRow_1")
            .link("tUniqRow_1 UNIQUE row2 tFilterRow_1")
            .link("tFilterRow_1 FILTER row3 tAggregateRow_1")
            .link("tAggregateRow_1 FLOW row4 tSortRow_1")
            .link("tSortRow_1 FLOW row5 tLogRow_1"));
    imported();

    assertThat(run("rows").succeeds().out()).isEqualTo("ann+Di|30\nBo|7\n");
  }

  @Test
  void loopsChildJobsContextsAndRoutinesWorkTogether() {
    here.write(
        "talend/code/routines/Greeting_0.1.item",
        """
        package routines;
        public class Greeting {
          public static String of(String word, String name) { return word + " " + StringHandling.LEFT(name, 2); }
        }""");
    job(
        "greet",
        new ItemFile()
            .context("Default", "word:String=hello", "who:String=")
            .context("Formal", "word:String='good day'", "who:String=")
            .node("tJava_1", "CODE=System.out.println(Greeting.of(context.word, context.who));"));
    job(
        "all",
        people(new ItemFile(), "Ann;1\nBob;2")
            .node("tFlowToIterate_1")
            .schema(PEOPLE)
            .node("tRunJob_1", "PROCESS=greet", "PROCESS:PROCESS_TYPE_CONTEXT=Formal")
            .table(
                "CONTEXTPARAMS",
                "PARAM_NAME_COLUMN|PARAM_VALUE_COLUMN",
                "who|(String) globalMap.get('row1.name')")
            .node("tJava_1", "CODE=System.out.println('second');")
            .node("tJava_2", "CODE=System.out.println('never');", "ACTIVATE=false")
            .node("tJava_3", "CODE=System.out.println('freed');")
            .link("tFixedFlowInput_1 FLOW row1 tFlowToIterate_1")
            .link("tFlowToIterate_1 ITERATE each tRunJob_1")
            .link("tRunJob_1 RUN_IF if tJava_1", "CONDITION=row1.age > 1")
            .link("tJava_2 SUBJOB_OK ok tJava_3"));
    imported();

    assertThat(run("all").succeeds().out()).isEqualTo("good day An\ngood day Bo\nsecond\nfreed\n");
  }

  @Test
  void aJobOfDeactivatedComponentsDoesNothing() {
    assertThat(output(Samples.hello("never").set("ACTIVATE=false"))).isEmpty();
  }

  @Test
  void systemExitEndsTheRunWithItsStatus() throws Exception {
    job("quit", new ItemFile().node("tJava_1", "CODE=System.exit(99);"));
    imported();
    here.call(
            Workspace.java(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            "io.millrace.cli.Main",
            "run",
            "new/jobs/quit.job.yaml")
        .exits(99)
        .says("called System.exit");
  }

  @Test
  void aJobletStandsInItsPlace() {
    here.write(
        "talend/joblets/Older_0.1.item",
        new ItemFile()
            .node("tJavaRow_1", "CODE=row2.name = row1.name; output_row.age = input_row.age + 1;")
            .schema(PEOPLE)
            .beside("<jobletNodes componentName='INPUT'>")
            .set("UNIQUE_NAME=INPUT_1")
            .inside("</jobletNodes>")
            .beside("<jobletNodes componentName='OUTPUT'>")
            .set("UNIQUE_NAME=OUTPUT_1")
            .inside("</jobletNodes>")
            .link("INPUT_1 FLOW row1 tJavaRow_1")
            .link("tJavaRow_1 FLOW row2 OUTPUT_1")
            .joblet());
    job(
        "twice",
        people(new ItemFile(), "Ann;1")
            .node("Older_1")
            .node("Older_2")
            .node("tLogRow_1", "FIELDSEPARATOR='|'")
            .schema(PEOPLE)
            .link("tFixedFlowInput_1 FLOW a Older_1")
            .link("Older_1 FLOW b Older_2")
            .link("Older_2 FLOW c tLogRow_1"));
    imported();

    assertThat(run("twice").succeeds().out()).isEqualTo("Ann|3\n");
  }

  @Test
  void aStatCatchersFirstRowComesBeforeTheJobsWork() {
    job(
        "stats",
        Samples.hello("work")
            .node("tStatCatcher_1")
            .schema("job:String message_type:String")
            .node("tJavaRow_1", "CODE=System.out.println(row1.job + ' ' + row1.message_type);")
            .link("tStatCatcher_1 FLOW row1 tJavaRow_1"));
    imported();

    assertThat(run("stats").succeeds().out()).isEqualTo("stats begin\nwork\nstats end\n");
  }

  @Test
  void hadoopComponentsPassTheirCheck() {
    String hdfs = "FS_DEFAULT_NAME='hdfs://namenode.test:8020/'";
    String[] hbase = {
      "ZOOKEEPER_QUORUM='a.test,b.test'", "ZOOKEEPER_CLIENT_PORT='2181'", "TABLE='people'"
    };
    job(
        "hadoop",
        new ItemFile()
            .node(
                "tHDFSConnection_1",
                hdfs,
                "USE_KRB=true",
                "USE_KEYTAB=true",
                "PRINCIPAL='etl'",
                "KEYTAB_PATH='/etc/keys/etl.keytab'")
            .node(
                "tHDFSInput_1",
                "USE_EXISTING_CONNECTION=true",
                "CONNECTION=tHDFSConnection_1",
                "FILENAME='/in/a.csv'",
                "FIELDSEPARATOR=';'")
            .schema("_id:String city:String")
            .node("tMapROjaiOutput_1", "TABLE='/apps/people'", "DATA_ACTION=REPLACE")
            .table("MAPPING", "SCHEMA_COLUMN|PARENT_FIELD_PATH", "_id|", "city|'home.address'")
            .node("tMapROjaiInput_1", "TABLE='/apps/people'", "QUERY='{age: 30}'")
            .schema("_id:String born:Date")
            .node("tHBaseOutput_1", hbase)
            .set("CUSTOM_ROW_KEY=true", "ROW_KEY=row2._id")
            .table("FAMILIES", "SCHEMA_COLUMN|FAMILY_COLUMN", "_id|'f'", "born|'f'")
            .node("tHBaseInput_1", hbase)
            .table("MAPPING", "SCHEMA_COLUMN|FAMILY_COLUMN", "born|'f'")
            .schema("born:Date")
            .node("tHDFSOutput_1", hdfs, "FILENAME='/out/born.csv'", "FILE_ACTION=OVERWRITE")
            .schema("born:Date")
            .node("tHDFSPut_1", hdfs, "LOCALDIR='/home/ann/up'", "REMOTEDIR='/in'")
            .node("tHDFSExist_1", hdfs, "HDFS_DIR='/in'", "RELATIVE_PATH='a.csv'")
            .node("tHDFSList_1", hdfs, "DIRECTORY='/in'")
            .node(
                "tHDFSDelete_1",
                hdfs,
                "PATH=(String) globalMap.get('tHDFSList_1_CURRENT_FILEPATH')")
            .node(
                "tFTPGet_1",
                "SFTP=true",
                "HOST='files.test'",
                "PORT=22",
                "USERNAME='etl'",
                "PASSWORD=x",
                "LOCALDIR='in'",
                "REMOTEDIR='/out'")
            .link("tHDFSInput_1 FLOW row1 tMapROjaiOutput_1")
            .link("tMapROjaiInput_1 FLOW row2 tHBaseOutput_1")
            .link("tHBaseInput_1 FLOW row3 tHDFSOutput_1")
            .link("tHDFSList_1 ITERATE each tHDFSDelete_1"));
    imported().says("1 converted");

    here.millrace("check", "new").succeeds();
    assertThat(here.read("new/jobs/hadoop.job.yaml"))
        .contains("actionOnData: replaceExisting", "city: home.address", "a.test:2181,b.test:2181");
  }

  @Test
  void whatCannotBeCarriedOverIsMarkedAndFailsTheCheck() {
    job(
        "gaps",
        people(new ItemFile(), "Ann;1")
            .node("tRiddle_1")
            .schema(PEOPLE)
            .node("tFileOutputDelimited_1", "FILENAME='out.csv'", "USESTREAM=true")
            .schema(PEOPLE)
            .node("tJava_1", "CODE=Object bytes = globalMap.get('tFileOutputDelimited_1_BYTES');")
            .link("tFixedFlowInput_1 FLOW row1 tRiddle_1")
            .link("tRiddle_1 FLOW row2 tFileOutputDelimited_1"));
    job("caller", new ItemFile().node("tRunJob_1", "PROCESS=gaps"));
    String[] reasons = {
      "has no such component",
      "its option USESTREAM has no counterpart",
      "tFileOutputDelimited_1_BYTES"
    };

    imported().says(reasons).says("2 need work", "its child job gaps needs work");
    assertThat(here.read("new/import-report.md")).contains(reasons);
    here.millrace("check", "new/jobs/gaps.job.yaml").exits(2).says(reasons).says("3 problems");
  }

  @Test
  void theLatestVersionsAreTakenAndADamagedItemCostsOnlyItself() {
    here.write("talend/process/say_0.9.item", Samples.hello("old").text());
    here.write("talend/process/say_0.10.item", Samples.hello("new").text());
    here.write("talend/process/cut_0.1.item", Samples.orders().text().substring(0, 500));
    job("binned", Samples.hello("binned"));
    here.write(
        "talend/process/binned_0.1.properties",
        "<XMI><ItemState deleted='true'/><ProcessItem/></XMI>");

    imported().says("2 jobs: 1 converted, 1 not imported", "cut_0.1.item", "damaged at line");
    assertThat(here.read("new/jobs/say.job.yaml")).contains("println(\"new\")");
  }

  @Test
  void aZipOfSeveralProjectsGivesAFolderForEach() throws IOException {
    zip(
        "A/talend.project",
        "A/process/daily/say_0.1.item",
        "B/talend.project",
        "B/process/say_0.1.item");
    imported();

    assertThat(here.path("new/A/jobs/daily/say.job.yaml")).exists();
    assertThat(here.path("new/B/millrace.yaml")).exists();
  }

  @Test
  void anEntryCannotLeaveTheTarget() throws IOException {
    zip("process/../../../say_0.1.item");
    here.millrace("import", "talend", "talend", "-o", "new/deep");

    try (Stream<Path> files = Files.walk(here.path(""))) {
      assertThat(files.filter(file -> file.toString().contains("say")))
          .allMatch(file -> file.startsWith(here.path("new/deep")));
    }
  }

  @Test
  void whatHoldsNoJobIsRefused() {
    here.write("notes.txt", "no archive");
    here.millrace("import", "talend", "notes.txt", "-o", "new").exits(2).says("no zip file");
    here.millrace("import", "talend", ".", "-o", "new").exits(2).says("no Talend job here");
    assertThat(here.path("new")).doesNotExist();
  }

  private void zip(String... names) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(here.path("talend")))) {
      for (String name : names) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(Samples.hello("zipped").text().getBytes(UTF_8));
      }
    }
  }
}
