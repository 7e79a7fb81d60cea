package io.millrace.support.hadoop.files;

import static java.util.Objects.requireNonNull;

import io.millrace.support.hadoop.HadoopFailures;
import io.millrace.support.hadoop.Location;
import io.millrace.support.text.io.Posix;
import java.io.IOException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** Gives a new file or folder the rights of the one that it stands for. */
final class AccessRights {
  private AccessRights() {}

  static void copy(Location from, FileStatus old, Location to) {
    FileSystem files = to.files();
    try {
      // What the folder's default ACL hands down, the old one may have been denied.
      if (requireNonNull(to.status()).hasAcl()) {
        files.removeAcl(to.path());
      }
      if (old.hasAcl()) {
        files.modifyAclEntries(to.path(), files.getAclStatus(from.path()).getEntries());
      }
      boolean sameGroup = adoptGroup(to, old.getGroup());
      int mode = old.getPermission().toShort();
      int kept = sameGroup ? mode : Posix.forAnotherGroup(mode);
      files.setPermission(to.path(), new FsPermission((short) kept));
    } catch (IOException e) {
      throw HadoopFailures.of("write", from, e);
    }
  }

  private static boolean adoptGroup(Location file, String group) {
    try {
      if (!requireNonNull(file.status()).getGroup().equals(group)) {
        file.files().setOwner(file.path(), null, group);
      }
      return true;
    } catch (IOException notAMember) {
      return false;
    }
  }
}
