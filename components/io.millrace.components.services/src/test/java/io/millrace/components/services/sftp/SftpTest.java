package io.millrace.components.services.sftp;

import static org.assertj.core.api.Assertions.assertThat;

import io.millrace.components.services.Examples;
import io.millrace.testkit.Result;
import io.millrace.testkit.Workspace;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.List;
import java.util.Random;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.session.ServerSession;
import org.apache.sshd.sftp.server.FileHandle;
import org.apache.sshd.sftp.server.Handle;
import org.apache.sshd.sftp.server.SftpEventListener;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SftpTest {
  private static final String PASSWORD = "open sesame";
  private static SshServer server;
  private static KeyPair hostKey;
  private static KeyPair userKey;

  /** What another program adds to at the end of each transfer. */
  private static volatile Path writtenMeanwhile;

  @TempDir Path folder;
  @TempDir Path remote;
  private Workspace workspace;

  @BeforeAll
  static void start() throws Exception {
    hostKey = KeyPairGenerator.getInstance("EC").generateKeyPair();
    userKey = KeyPairGenerator.getInstance("EC").generateKeyPair();
    server = SshServer.setUpDefaultServer();
    server.setHost("127.0.0.1");
    server.setKeyPairProvider(KeyPairProvider.wrap(hostKey));
    server.setPasswordAuthenticator((user, password, session) -> PASSWORD.equals(password));
    server.setPublickeyAuthenticator(
        (user, key, session) -> KeyUtils.compareKeys(key, userKey.getPublic()));
    SftpSubsystemFactory files = new SftpSubsystemFactory();
    files.addSftpEventListener(
        new SftpEventListener() {
          @Override
          public void closing(ServerSession session, String id, Handle handle) throws IOException {
            if (handle instanceof FileHandle && writtenMeanwhile != null) {
              Files.writeString(
                  writtenMeanwhile, "more", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            }
          }
        });
    server.setSubsystemFactories(List.of(files));
    server.start();
  }

  @AfterAll
  static void stop() throws IOException {
    server.stop(true);
  }

  @BeforeEach
  void describeTheServer() {
    writtenMeanwhile = null;
    server.setFileSystemFactory(new VirtualFileSystemFactory(remote));
    workspace = new Workspace(folder).env("SFTP_PASSWORD", PASSWORD);
    workspace.write("millrace.yaml", "");
    describe(
        "password: ${env:SFTP_PASSWORD}\nfingerprint: "
            + KeyUtils.getFingerPrint(hostKey.getPublic()));
  }

  private void describe(String login) {
    workspace.write(
        "sftp/partner.yaml",
        "host: 127.0.0.1\nport: " + server.getPort() + "\nuser: ann\n" + login + "\n");
  }

  private Result run(String settings) {
    return workspace.run("components:\n  step: {server: partner, " + settings + "}\n");
  }

  @Test
  void filesGoThereAndBackUnchanged() throws IOException {
    byte[] content = new byte[300_000];
    new Random(1).nextBytes(content);
    workspace.write("out/é*.bin", content);
    workspace.write("out/éa.bin", "other");

    run("type: SftpPut, source: out, destination: a/b").succeeds();
    run("type: SftpPut, source: out, destination: a/b").exits(1).says("set replace");
    run("type: SftpPut, source: out, destination: a/b, replace: true").succeeds();
    assertThat(remote.resolve("a/b").toFile().list()).containsExactlyInAnyOrder("é*.bin", "éa.bin");
    Result result = run("type: SftpGet, source: a/b, destination: in, move: true").succeeds();

    assertThat(result.counter("step", "NB_FILE")).isEqualTo(2);
    assertThat(workspace.path("in/é*.bin")).hasBinaryContent(content);
    assertThat(remote.resolve("a/b")).isEmptyDirectory();
    run("type: SftpGet, source: a/b/*.bin, destination: in").exits(1).says("allowEmpty");
  }

  @Test
  void whatAnotherProgramWritesMeanwhileIsNotLost() {
    writtenMeanwhile = remote.resolve("a.csv");
    workspace.write("a.csv", "ours");

    run("type: SftpPut, source: a.csv").exits(1).says("something else wrote");
    run("type: SftpGet, source: a.csv, destination: in, move: true").exits(1).says("changed while");

    assertThat(remote.toFile().list()).containsExactly("a.csv");
    assertThat(remote.resolve("a.csv")).hasContent("moremore");
    assertThat(workspace.path("in/a.csv")).doesNotExist();
  }

  @Test
  void aReplacedFileStaysPrivate() throws IOException {
    var ownerOnly = PosixFilePermissions.fromString("rw-------");
    Files.setPosixFilePermissions(Files.writeString(remote.resolve("a.csv"), "old"), ownerOnly);
    workspace.write("a.csv", "new");

    run("type: SftpPut, source: a.csv, replace: true").succeeds();

    assertThat(Files.getPosixFilePermissions(remote.resolve("a.csv"))).isEqualTo(ownerOnly);
  }

  @Test
  void aServerMustBeKnownAndALoginRight() throws Exception {
    String get = "type: SftpGet, source: x, destination: in, allowEmpty: true";
    workspace.env("SFTP_PASSWORD", "wrong one");
    run(get).exits(1).says("refused the login of ann");

    try (OutputStream out = Files.newOutputStream(workspace.path("key"))) {
      OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(userKey, "", null, out);
    }
    workspace.write("hosts", "");
    describe("privateKey: key\nknownHosts: hosts");
    run(get).exits(1).says(KeyUtils.getFingerPrint(hostKey.getPublic()), "set it as fingerprint");

    workspace.write(
        "hosts",
        "[127.0.0.1]:"
            + server.getPort()
            + " "
            + PublicKeyEntry.toString(hostKey.getPublic())
            + "\n");
    run(get).succeeds();
  }

  @Test
  void theReferencesExamplesRun() throws IOException {
    workspace.write("data/sales.csv", "rows");

    workspace.run(Examples.of("SftpPut")).succeeds();
    workspace.run(Examples.of("SftpGet")).succeeds();

    assertThat(workspace.read("out/sales.csv")).isEqualTo("rows");
  }

  @Test
  void aLinkThatLeadsNowhereHidesNoOtherFile() throws IOException {
    Files.createSymbolicLink(remote.resolve("latest.csv"), Path.of("gone.csv"));
    Files.writeString(remote.resolve("a.csv"), "a");

    run("type: SftpGet, source: '*.csv', destination: in, allowEmpty: true")
        .exits(1)
        .says("latest.csv", "leads nowhere");
  }
}
