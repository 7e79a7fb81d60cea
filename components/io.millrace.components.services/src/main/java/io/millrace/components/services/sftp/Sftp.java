package io.millrace.components.services.sftp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SftpATTRS;
import com.jcraft.jsch.SftpException;
import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open connection. Paths are literal, though the library would read wildcards in them. */
final class Sftp implements AutoCloseable {
  private final SftpServer server;
  private final Session session;
  private final ChannelSftp channel;

  private Sftp(SftpServer server, Session session, ChannelSftp channel) {
    this.server = server;
    this.session = session;
    this.channel = channel;
  }

  static Sftp connect(SftpServer server, RunContext context) {
    JSch library = new JSch();
    HostKeys keys = null;
    Session session = null;
    try {
      library.setKnownHosts(
          server.knownHosts() == null
              ? Path.of(System.getProperty("user.home"), ".ssh", "known_hosts").toString()
              : context.path(server.knownHosts()).toString());
      keys = new HostKeys(library.getHostKeyRepository(), server.fingerprint());
      byte[] password =
          server.password() == null ? null : server.password().reveal().getBytes(UTF_8);
      session = library.getSession(server.user(), server.host(), server.port());
      if (server.privateKey() != null) {
        library.addIdentity(context.path(server.privateKey()).toString(), password);
      } else {
        session.setPassword(password);
      }
      session.setHostKeyRepository(keys);
      session.setConfig("StrictHostKeyChecking", "yes");
      session.setDaemonThread(true);
      context.onCancel(session::disconnect);
      session.setTimeout(server.timeout() * 1000);
      session.connect();
      ChannelSftp channel = (ChannelSftp) session.openChannel("sftp");
      channel.connect(server.timeout() * 1000);
      return new Sftp(server, session, channel);
    } catch (JSchException e) {
      if (session != null) {
        session.disconnect();
      }
      String refused = keys == null ? null : keys.refused();
      String reason =
          refused != null
              ? "its key, "
                  + refused
                  + ", is not the one known for it. Ask the server's keepers whether that key is theirs, and if so, set it as fingerprint"
              : String.valueOf(e.getMessage()).startsWith("Auth")
                  ? "it refused the login of " + server.user()
                  : e.getMessage();
      throw new JobException(
          "cannot connect to " + server.host() + ":" + server.port() + ": " + reason, e);
    }
  }

  /** The names of the files in a folder that match a name, which may have * and ?. */
  List<String> list(String folder, String pattern) {
    List<String> names = new ArrayList<>();
    try {
      for (ChannelSftp.LsEntry entry : channel.ls(quote(folder) + "/" + pattern)) {
        String name = entry.getFilename();
        if (name.contains("/") || name.contains("\\")) {
          throw new JobException(
              server.host()
                  + " lists a file named "
                  + name
                  + ", which could leave the destination");
        }
        boolean hidden = name.startsWith(".") && !pattern.startsWith(".");
        if (!hidden
            && !entry.getAttrs().isDir()
            && !(entry.getAttrs().isLink() && leadsToAFolder(folder + "/" + name))) {
          names.add(name);
        }
      }
    } catch (SftpException e) {
      if (e.id != ChannelSftp.SSH_FX_NO_SUCH_FILE) {
        throw failure("list", folder, e);
      }
    }
    Collections.sort(names);
    return names;
  }

  private boolean leadsToAFolder(String link) {
    SftpATTRS found = find(link);
    if (found == null) {
      throw new JobException(
          link
              + " on "
              + server.host()
              + " is a link that leads nowhere; remove it, or narrow the source");
    }
    return found.isDir();
  }

  @Nullable SftpATTRS find(String path) {
    try {
      return channel.stat(quote(path));
    } catch (SftpException e) {
      if (e.id == ChannelSftp.SSH_FX_NO_SUCH_FILE) {
        return null;
      }
      throw failure("look at", path, e);
    }
  }

  boolean isFolder(String path) {
    SftpATTRS found = find(path);
    return found != null && found.isDir();
  }

  boolean exists(String path) {
    return find(path) != null;
  }

  /** A text that changes when the file does; empty if there is no file. */
  String version(String path) {
    SftpATTRS found = find(path);
    return found == null ? "" : found.getSize() + " " + found.getMTime();
  }

  void permit(String path, int mode) {
    try {
      channel.chmod(mode, quote(path));
    } catch (SftpException e) {
      throw failure("set the permissions of", path, e);
    }
  }

  void read(String path, OutputStream out) {
    try {
      channel.get(quote(path), out);
    } catch (SftpException e) {
      throw failure("read", path, e);
    }
  }

  void delete(String path) {
    try {
      channel.rm(quote(path));
    } catch (SftpException e) {
      throw failure("delete", path, e);
    }
  }

  /** What matches in a folder, by name. A partner's drop folder may permit no listing. */
  List<ChannelSftp.LsEntry> entriesIfListable(String folder, String pattern) {
    try {
      return channel.ls(quote(folder) + pattern).stream().sorted().toList();
    } catch (SftpException e) {
      return List.of();
    }
  }

  /** Sends a file to a path. A failure names the target that it is meant for. */
  void write(Path file, String path, String target) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      channel.put(in, quote(path));
    } catch (SftpException e) {
      throw failure("write", target, e);
    }
  }

  boolean renamesOverFiles() {
    return channel.getExtension("posix-rename@openssh.com") != null;
  }

  /** A step towards writing the target, which a failure names. */
  void rename(String from, String to, String target) {
    try {
      channel.rename(quote(from), quote(to));
    } catch (SftpException e) {
      throw failure("write", target, e);
    }
  }

  void createFolders(String folder) {
    for (int end = folder.indexOf('/', 1);
        end > 0 && !exists(folder);
        end = folder.indexOf('/', end + 1)) {
      String step = folder.substring(0, end);
      try {
        if (!exists(step)) {
          channel.mkdir(step);
        }
      } catch (SftpException e) {
        if (!isFolder(step)) { // Else another run has just made it.
          throw failure("create", step, e);
        }
      }
    }
  }

  private static String quote(String path) {
    return path.replaceAll("[\\\\*?]", "\\\\$0");
  }

  private JobException failure(String verb, String path, SftpException cause) {
    if (cause.getCause() instanceof JobException local) {
      return local;
    }
    return new JobException(
        "cannot " + verb + " " + path + " on " + server.host() + ": " + cause.getMessage(), cause);
  }

  @Override
  public void close() {
    session.disconnect();
  }
}
