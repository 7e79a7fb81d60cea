package io.millrace.components.services.sftp;

import io.millrace.api.Planner;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Repository;
import io.millrace.api.settings.Secret;
import io.millrace.api.settings.Setting;
import org.jspecify.annotations.Nullable;

/** An SFTP server and the login to it. */
@Repository("sftp")
public record SftpServer(
    @Setting(help = "The server's name or address.") String host,
    @Setting(help = "The server's port.", defaultValue = "22", min = 1, max = 65535) int port,
    @Setting(help = "The user to log in as.") String user,
    @Setting(help = "The user's password, or with privateKey, that key's passphrase.")
        @Nullable Secret password,
    @Setting(help = "The file of the user's private key.", editor = Editor.PATH)
        @Nullable String privateKey,
    @Setting(
            help =
                "The server's key as ssh-keygen -l shows it: SHA256 and a colon first. Unless set, the key must be in knownHosts.")
        @Nullable String fingerprint,
    @Setting(
            help = "The file of known servers' keys, if not .ssh/known_hosts in the home folder.",
            editor = Editor.PATH,
            advanced = true)
        @Nullable String knownHosts,
    @Setting(
            help = "The seconds to wait for a silent server.",
            defaultValue = "60",
            min = 1,
            max = 86400,
            advanced = true)
        int timeout) {

  static final String HELP = "The server, or the name of a file in sftp/.";
  static final String FILES = "NB_FILE";

  void plan(Planner planner) {
    if (password == null && privateKey == null) {
      planner.problem("give password or privateKey", "server");
    }
    planner.library("sftp");
    planner.counter(FILES);
  }
}
