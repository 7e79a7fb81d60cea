package io.millrace.studio.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;
import org.eclipse.core.runtime.Platform;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.FrameworkUtil;

/** Keeps a copy of unsaved text outside the project, for when the studio is killed. */
final class Recovery {
  private static final String HEADER = "millrace-recovery 1\n";

  private final Path copy;

  Recovery(Path file) {
    Path state = Platform.getStateLocation(FrameworkUtil.getBundle(Recovery.class)).toPath();
    copy =
        state
            .resolve("unsaved")
            .resolve(UUID.nameUUIDFromBytes(file.toString().getBytes(UTF_8)).toString());
  }

  void keep(String text) throws IOException {
    Path folder = Files.createDirectories(copy.getParent());
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    }
    TextFiles.write(copy, HEADER + text);
  }

  @Nullable String find() throws IOException {
    if (!Files.exists(copy)) {
      return null;
    }
    String kept = Files.readString(copy);
    if (!kept.startsWith(HEADER)) {
      throw new IOException("A newer Millrace studio left unsaved changes to this file in " + copy);
    }
    return kept.substring(HEADER.length());
  }

  void discard() throws IOException {
    Files.deleteIfExists(copy);
  }
}
