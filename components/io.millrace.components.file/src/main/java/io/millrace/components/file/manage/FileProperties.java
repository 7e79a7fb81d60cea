package io.millrace.components.file.manage;

import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.data.Batch;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import io.millrace.support.storage.Failures;
import io.millrace.support.storage.LocalFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Describes files. */
@Palette(
    name = "FileProperties",
    family = Help.FAMILY,
    help =
        "Gives one row for each file: its path, folder, name, size in bytes, time of last change, permissions and, if asked, a checksum.",
    aliases = {"tFileProperties", "stat", "checksum"})
public final class FileProperties implements Source<FileProperties.Settings> {
  private static final Schema SCHEMA =
      Schema.of(
          Column.of("path", DataType.STRING).asKey(),
          Column.of("folder", DataType.STRING).asRequired(),
          Column.of("name", DataType.STRING).asRequired(),
          Column.of("size", DataType.LONG).asRequired(),
          Column.of("modified", DataType.INSTANT).asRequired(),
          Column.of("access", DataType.STRING).asRequired(),
          Column.of("checksum", DataType.STRING));

  /** The digests, by their names in the JDK. */
  public enum Checksum {
    MD5,
    SHA_256
  }

  public record Settings(
      @Setting(help = Help.SOURCE, editor = Editor.PATH) String path,
      @Setting(help = "Read each file, and give this digest of it in hexadecimal.")
          @Nullable Checksum checksum) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    LocalFile.plan(settings.path(), planner, "path");
    planner.output(Output.MAIN, SCHEMA);
  }

  @Override
  public Rows open(Settings settings, RunContext context) {
    Iterator<LocalFile> files =
        LocalFile.find(settings.path(), context.allowEmpty(), context).iterator();
    return Rows.of(
        SCHEMA,
        () -> {
          LocalFile file = files.hasNext() ? files.next() : null;
          return file == null ? null : output -> output.emit(describe(file, settings.checksum()));
        });
  }

  private static Batch describe(LocalFile file, @Nullable Checksum checksum)
      throws NoSuchAlgorithmException {
    Path path = file.path().toAbsolutePath().normalize();
    String digest = null;
    if (checksum != null) {
      MessageDigest sum = MessageDigest.getInstance(checksum.name().replace('_', '-'));
      file.copyTo(new DigestOutputStream(OutputStream.nullOutputStream(), sum));
      digest = HexFormat.of().formatHex(sum.digest());
    }
    String access =
        (Files.isReadable(path) ? "r" : "-")
            + (Files.isWritable(path) ? "w" : "-")
            + (Files.isExecutable(path) ? "x" : "-");
    BatchBuilder row = new BatchBuilder(SCHEMA, 1);
    try {
      row.addRow(
          path.toString(),
          String.valueOf(path.getParent()),
          path.getFileName().toString(),
          Files.size(path),
          Files.getLastModifiedTime(path).toInstant(),
          access,
          digest);
    } catch (IOException e) {
      throw Failures.of("read", path.toString(), e);
    }
    return row.build();
  }
}
