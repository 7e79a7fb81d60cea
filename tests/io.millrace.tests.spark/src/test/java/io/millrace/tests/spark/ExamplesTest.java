package io.millrace.tests.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.millrace.testkit.Engines;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import io.millrace.testkit.hadoop.Hdfs;
import io.millrace.testkit.servers.MariaDbServer;
import io.millrace.testkit.servers.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.subethamail.smtp.server.SMTPServer;

/** Every example gives the same on both engines. A new one is compared without being listed. */
class ExamplesTest {
  private static final Path PROJECTS = Sparks.ROOT.resolve("examples");
  private static final Path REFERENCE = Sparks.ROOT.resolve("docs/components/examples");

  /** Their libraries cannot share this class path. ExamplesTest of tests.* compares each. */
  private static final Set<String> ELSEWHERE =
      Set.of(
          "candidates",
          "rest-to-ojai",
          "sqoop-hbase",
          "HBaseInput",
          "HBaseOutput",
          "OjaiInput",
          "OjaiOutput");

  /** They need more than their job file, and have a test each below. */
  private static final Set<String> BELOW =
      Set.of(
          "cdm",
          "copy-schema",
          "daily-files",
          "spark-export",
          "sqoop-export",
          "RestClient",
          "RestRow",
          "SendMail",
          "SftpGet",
          "SftpPut",
          "SparkInput",
          "SparkOutput");

  @TempDir private Path folder;

  private static Stream<Path> plain(Path examples) throws IOException {
    try (Stream<Path> all = Files.list(examples)) {
      return all
          .filter(path -> !ELSEWHERE.contains(name(path)) && !BELOW.contains(name(path)))
          .sorted()
          .toList()
          .stream();
    }
  }

  private static String name(Path path) {
    return path.getFileName().toString().replace(".job.yaml", "");
  }

  static Stream<String> types() throws IOException {
    return plain(REFERENCE).map(ExamplesTest::name).filter(name -> name.matches("[A-Z]\\w+"));
  }

  static Stream<String> projects() throws IOException {
    return plain(PROJECTS).filter(Files::isDirectory).map(ExamplesTest::name);
  }

  private Workspace reference() throws IOException {
    return new Workspace(folder).copy(REFERENCE);
  }

  private Workspace project(String name) throws IOException {
    return new Workspace(folder).copy(PROJECTS.resolve(name));
  }

  @ParameterizedTest
  @MethodSource("types")
  void aComponentsExample(String type) throws IOException {
    Workspace workspace = reference();
    String job = workspace.read(type + ".job.yaml");
    assertThat(job)
        .as("an example that needs a server")
        .doesNotContainPattern("^# Needs (?!Hadoop)");

    Engines.agree(workspace, type).exits(job.contains("# Fails") ? 1 : 0);
  }

  @ParameterizedTest
  @MethodSource("projects")
  void aProject(String name) throws IOException {
    Workspace workspace = project(name);
    List<String> jobs =
        Stream.of(folder.toFile().list()).filter(file -> file.endsWith(".job.yaml")).toList();
    assertThat(jobs).isNotEmpty();

    for (String job : jobs) {
      Engines.agree(workspace, job).succeeds();
    }
  }

  @Test
  void copySchema() throws IOException {
    Workspace workspace = project("copy-schema");

    Engines.agree(workspace, "create-shop").succeeds();
    Engines.agree(workspace, "copy-schema").succeeds();
  }

  @Test
  void sparkTables() throws IOException {
    Workspace workspace = reference();
    String state = "--state=" + Sparks.STATE;

    Result result =
        Engines.agree(
            workspace,
            options -> {
              workspace.runFile("SparkOutput", Engines.with(options, state)).succeeds();
              return workspace.runFile("SparkInput", Engines.with(options, state));
            });

    assertThat(result.succeeds().out()).isEqualTo("site,views\nshop,120\n");
  }

  @Test
  void sparkExport() throws IOException {
    Engines.agree(project("spark-export"), "sales/export-orders", "--state=" + Sparks.STATE)
        .succeeds();
  }

  @ParameterizedTest
  @ValueSource(strings = {"RestClient", "RestRow"})
  void aWebService(String type) throws IOException {
    byte[] reply = "{\"data\": [{\"id\": 1, \"address\": {\"city\": \"Oslo\"}}]}".getBytes(UTF_8);
    HttpServer shop = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    shop.createContext(
        "/",
        call -> {
          try (call) {
            call.sendResponseHeaders(200, reply.length);
            call.getResponseBody().write(reply);
          }
        });
    shop.start();
    try {
      String url = "--set=shop=http://127.0.0.1:" + shop.getAddress().getPort();
      assertThat(Engines.agree(reference().env("SHOP_TOKEN", "t0ken"), type, url).succeeds().out())
          .contains("Oslo");
    } finally {
      shop.stop(0);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void mail(boolean daily) throws IOException {
    Workspace workspace = daily ? project("daily-files") : reference();
    SMTPServer relay =
        SMTPServer.port(0)
            .bindAddress(InetAddress.getLoopbackAddress())
            .hostName("localhost")
            .messageHandler(
                (context, from, to, data) ->
                    workspace.write(
                        "mail.txt",
                        new String(data, UTF_8)
                            .replaceAll("(?m)^(\\s|Date:|Message-ID:).*|_Part_.*", "")))
            .build();
    relay.start();
    try {
      int port = relay.getPortAllocated();
      if (daily) {
        Engines.agree(workspace, "daily", "--set=mailTo=ops@example.org", "--set=mailPort=" + port);
      } else {
        workspace.write("mail/office.yaml", "host: 127.0.0.1\nsecurity: none\nport: " + port);
        Engines.agree(workspace, "SendMail");
      }
    } finally {
      relay.stop();
    }
    assertThat(workspace.read("mail.txt")).contains(".csv");
  }

  @Test
  void sftp() throws Exception {
    Workspace workspace = reference().env("SFTP_PASSWORD", "letter box");
    KeyPair hostKey = KeyPairGenerator.getInstance("EC").generateKeyPair();
    try (SshServer server = SshServer.setUpDefaultServer()) {
      server.setHost("127.0.0.1");
      server.setKeyPairProvider(KeyPairProvider.wrap(hostKey));
      server.setPasswordAuthenticator((user, password, session) -> password.equals("letter box"));
      server.setSubsystemFactories(List.of(new SftpSubsystemFactory()));
      server.setFileSystemFactory(
          new VirtualFileSystemFactory(Files.createDirectory(folder.resolve("remote"))));
      server.start();
      workspace.write(
          "sftp/partner.yaml",
          "{host: 127.0.0.1, port: %d, user: etl, password: '${env:SFTP_PASSWORD}', fingerprint: '%s'}"
              .formatted(server.getPort(), KeyUtils.getFingerPrint(hostKey.getPublic())));

      Engines.agree(workspace, "SftpPut").succeeds();
      Engines.agree(workspace, "SftpGet").succeeds();
    }
    assertThat(folder.resolve("out/sales.csv")).exists();
  }

  @Test
  void cdm() throws IOException {
    Hdfs hdfs = Hdfs.shared();
    Workspace workspace = project("cdm").env("HADOOP_CONF_DIR", hdfs.configDirectory().toString());
    workspace.millrace("import", "cdm", "to-hdfs.json", "-o", ".").succeeds();

    Engines.agree(
            workspace,
            options -> {
              hdfs.write("/hdfsto/report.txt", "an older one");
              Result result =
                  workspace.runFile("jobs/to-hdfs", Engines.with(options, "--set=source=files"));
              workspace.write("copied.txt", hdfs.read("/hdfsto/report.txt"));
              return result;
            })
        .succeeds();
  }

  @Test
  void sqoopExport() throws IOException {
    Hdfs hdfs = Hdfs.shared();
    Workspace workspace =
        project("sqoop-export").env("HADOOP_CONF_DIR", hdfs.configDirectory().toString());
    hdfs.write("/export_demo/emp.csv", workspace.read("emp.csv"));
    TestDatabase database =
        MariaDbServer.newDatabase()
            .execute("CREATE TABLE employee (id INT, name VARCHAR(20), age INT)");
    workspace.env("SQOOP_PASSWORD", database.password());
    workspace
        .millrace(
            "sqoop",
            "--options-file",
            "export.options",
            "--connect",
            database.url(),
            "--username",
            database.user(),
            "--emit",
            "export.job.yaml")
        .succeeds();

    Engines.agree(
            workspace,
            options -> {
              database.execute("DELETE FROM employee");
              Result result = workspace.runFile("export", options);
              workspace.write("table.txt", database.rows("SELECT * FROM employee").toString());
              return result;
            })
        .succeeds();
  }
}
