package io.millrace.tests.faults;

import io.millrace.testkit.faults.Folder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Random;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.session.ServerSession;
import org.apache.sshd.sftp.SftpModuleProperties;
import org.apache.sshd.sftp.server.FileHandle;
import org.apache.sshd.sftp.server.SftpEventListener;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;

/** An SFTP server of a project's own, whose root is the folder {@code out}. */
final class SftpPlace extends Folder {
  private final KeyPair hostKey = KeyPairGenerator.getInstance("EC").generateKeyPair();
  private final Path root;
  private final boolean renamesOverFiles;
  private SshServer server;
  private int port;
  private volatile boolean full;

  /** A server without OpenSSH's extension renames onto no file that exists. */
  SftpPlace(Path project, boolean renamesOverFiles) throws IOException, NoSuchAlgorithmException {
    super(project, "");
    root = project.resolve("out");
    this.renamesOverFiles = renamesOverFiles;
    Files.writeString(project.resolve("password"), "open sesame");
    start();
  }

  private void start() throws IOException {
    server = SshServer.setUpDefaultServer();
    server.setHost("127.0.0.1");
    server.setPort(port);
    server.setKeyPairProvider(KeyPairProvider.wrap(hostKey));
    server.setPasswordAuthenticator((user, password, session) -> password.equals("open sesame"));
    server.setFileSystemFactory(new VirtualFileSystemFactory(root));
    if (!renamesOverFiles) {
      SftpModuleProperties.OPENSSH_EXTENSIONS.set(server, "fsync@openssh.com=1");
    }
    SftpSubsystemFactory sftp = new SftpSubsystemFactory();
    sftp.addSftpEventListener(
        new SftpEventListener() {
          @Override
          public void writing(
              ServerSession session,
              String handle,
              FileHandle file,
              long position,
              byte[] bytes,
              int start,
              int length)
              throws IOException {
            if (full) {
              throw new IOException("No space left on device");
            }
          }
        });
    server.setSubsystemFactories(List.of(sftp));
    server.start();
    port = server.getPort();
  }

  @Override
  public String address() {
    return "{host: 127.0.0.1, port: '${port}', user: ann, password: '${file:password}', fingerprint: '%s'}"
        .formatted(KeyUtils.getFingerPrint(hostKey.getPublic()));
  }

  @Override
  public int port() {
    return port;
  }

  @Override
  public void fillDisk() {
    full = true;
  }

  @Override
  public void freeDisk() {
    full = false;
  }

  @Override
  public void restart(Random random) throws IOException {
    close();
    start();
  }

  @Override
  public void close() throws IOException {
    server.stop(true);
  }
}
