package io.millrace.components.file.manage;

import io.millrace.api.JobException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kinds of archive, known by their files' endings. */
public enum ArchiveFormat {
  ZIP,
  TAR,
  TAR_GZ,
  GZIP;

  static final String HELP =
      "The kind of archive, where the file's ending does not say it: .zip, .tar, .tar.gz, .tgz or .gz.";

  static @Nullable ArchiveFormat of(@Nullable ArchiveFormat given, String path) {
    String name = path.toLowerCase(Locale.ROOT);
    if (given != null) {
      return given;
    }
    if (name.endsWith(".tar.gz") || name.endsWith(".tgz")) {
      return TAR_GZ;
    }
    return name.endsWith(".zip")
        ? ZIP
        : name.endsWith(".tar") ? TAR : name.endsWith(".gz") ? GZIP : null;
  }

  static ArchiveFormat require(@Nullable ArchiveFormat given, String path) {
    ArchiveFormat format = of(given, path);
    if (format == null) {
      throw new JobException(
          "the ending of "
              + path
              + " names no kind of archive; set format to zip, tar, tarGz or gzip");
    }
    return format;
  }
}
