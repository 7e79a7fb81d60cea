package io.millrace.components.services.sftp;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.SftpATTRS;
import com.jcraft.jsch.SftpException;
import io.millrace.api.Claim;
import io.millrace.api.JobException;
import io.millrace.support.text.io.Posix;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Files that are sent under a hidden name and then renamed, so that nobody collects half a file.
 * The name holds this run's claim: no other run writes to it, and a later one can clear it away.
 */
final class Uploads implements AutoCloseable {
  private static final String PREFIX = ".millrace-";

  /** A file on its way, or one that is being replaced, with the name that it had. */
  private static final Pattern HIDDEN =
      Pattern.compile(Pattern.quote(PREFIX) + "(" + Claim.TOKEN + ")\\.(?:part|old\\.(.+))");

  private final Sftp sftp;
  private final Consumer<String> notes;
  private final Claim claim = new Claim();
  private final Set<String> readyFolders = new HashSet<>();

  Uploads(Sftp sftp, Consumer<String> notes) {
    this.sftp = sftp;
    this.notes = notes;
  }

  void send(Path file, String path, boolean replace) throws IOException {
    String folder = path.substring(0, path.lastIndexOf('/') + 1);
    if (readyFolders.add(folder)) {
      sftp.createFolders(folder);
      sweep(folder);
    }
    String hidden = folder + PREFIX + claim.token();
    String partial = hidden + ".part";
    SftpATTRS replaced;
    try {
      sftp.write(file, partial, path);
      replaced = sftp.find(path);
      if (replaced != null && !replace) {
        throw new JobException(
            "something else wrote "
                + path
                + " while this job sent it; set replace: true to write over it");
      }
    } catch (IOException | JobException e) {
      tidy(() -> sftp.delete(partial));
      throw e;
    }
    if (replaced != null) {
      resemble(partial, replaced, path);
    }
    // Such a server renames onto no existing file. The old one stays until the new is in place.
    String old =
        replaced == null || sftp.renamesOverFiles()
            ? null
            : hidden + ".old." + path.substring(folder.length());
    try {
      if (old != null) {
        sftp.rename(path, old, path);
      }
      sftp.rename(partial, path, path);
    } catch (JobException e) {
      if (!(e.getCause() instanceof SftpException answer) || answer.getCause() != null) {
        throw new JobException(
            e.getMessage() + "; it is not known whether the file took its place", e);
      }
      if (old != null && !sftp.exists(path)) {
        sftp.rename(old, path, path);
      }
      tidy(() -> sftp.delete(partial));
      throw e;
    }
    if (old != null) {
      tidy(() -> sftp.delete(old));
    }
  }

  private void resemble(String partial, SftpATTRS replaced, String path) {
    try {
      SftpATTRS own = sftp.find(partial);
      int mode = replaced.getPermissions() & 0777;
      if (own != null && (own.getPermissions() & 0777) != mode) {
        sftp.permit(
            partial, own.getGId() == replaced.getGId() ? mode : Posix.forAnotherGroup(mode));
      }
    } catch (JobException e) {
      notes.accept(path + " gets the permissions of a new file: " + e.getMessage());
    }
  }

  /** Removes what killed runs left, and gives a file that one was replacing its name back. */
  private void sweep(String folder) {
    for (ChannelSftp.LsEntry entry : sftp.entriesIfListable(folder, PREFIX + "*")) {
      Matcher name = HIDDEN.matcher(entry.getFilename());
      Instant modified = Instant.ofEpochSecond(Integer.toUnsignedLong(entry.getAttrs().getMTime()));
      if (name.matches()
          && !name.group().contains("/")
          && Claim.hasLapsed(name.group(1), modified)) {
        String left = folder + name.group();
        String replaced = name.group(2) == null ? null : folder + name.group(2);
        // Without its successor beside it, it was replaced, and that file has been collected.
        if (replaced != null
            && !sftp.exists(replaced)
            && sftp.exists(folder + PREFIX + name.group(1) + ".part")) {
          sftp.rename(left, replaced, replaced);
        } else {
          tidy(() -> sftp.delete(left));
        }
      }
    }
  }

  private void tidy(Runnable step) {
    try {
      step.run();
    } catch (JobException e) {
      notes.accept("left to the next run: " + e.getMessage());
    }
  }

  @Override
  public void close() {
    claim.close();
  }
}
