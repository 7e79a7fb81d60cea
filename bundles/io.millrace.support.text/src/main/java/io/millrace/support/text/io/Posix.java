package io.millrace.support.text.io;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Rules for putting a file in another's place, here and on Hadoop's file systems. */
public final class Posix {
  private Posix() {}

  /** The mode for a successor that has another group, which may do no more than anybody could. */
  public static int forAnotherGroup(int mode) {
    return (mode & ~0070) | (mode & (mode << 3) & 0070);
  }

  /** Renames, or returns false if the name is taken. A rename cannot tell, and a link can. */
  public static boolean moveToFree(Path source, Path target) throws IOException {
    try {
      Files.createLink(target, source);
    } catch (FileAlreadyExistsException e) {
      return false;
    } catch (IOException | UnsupportedOperationException folderOrNoLinks) {
      return renameToFree(source, target);
    }
    source.toFile().delete(); // Or else the next run does.
    return true;
  }

  private static boolean renameToFree(Path source, Path target) throws IOException {
    if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    try {
      Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
      return true;
    } catch (IOException e) {
      if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
        return false;
      }
      throw e;
    }
  }
}
