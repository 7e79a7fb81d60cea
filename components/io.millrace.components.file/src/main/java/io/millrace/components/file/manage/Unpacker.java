package io.millrace.components.file.manage;

import static java.util.Objects.requireNonNull;

import io.millrace.api.RunContext;
import io.millrace.components.file.manage.ArchiveEntries.Entry;
import io.millrace.support.storage.Failures;
import io.millrace.support.storage.LocalFile;
import io.millrace.support.storage.OutputFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * Unpacks archives, and shows no file before all have been read and found sound. Until then the
 * first files wait beside their places. Each of those is open, so any others are read twice.
 */
final class Unpacker implements AutoCloseable {
  private static final long ALWAYS_PERMITTED_BYTES = 100L << 20;
  private static final int MOST_ENTRIES = 1_000_000;

  private static final int BUFFER = 1 << 17;

  private final FileUnarchive.Settings settings;
  private final RunContext context;
  private final Destination destination;
  private final Set<Path> targets = new HashSet<>();
  private final Set<Path> postponed = new HashSet<>();
  private final Set<Path> toReadAgain = new LinkedHashSet<>();
  private final WaitingFiles waiting;
  private int entries;
  private boolean finished;

  Unpacker(FileUnarchive.Settings settings, RunContext context) throws IOException {
    this.settings = settings;
    this.context = context;
    destination = new Destination(settings, context);
    waiting = new WaitingFiles(context);
  }

  /** Fails for whatever would stop {@link #finish} half way. */
  void add(Path archive) throws Exception {
    AtomicLong bytesLeft =
        new AtomicLong(Math.max(ALWAYS_PERMITTED_BYTES, Files.size(archive) * settings.maxRatio()));
    read(
        archive,
        context.threads(),
        new ArchiveEntries.Visitor() {
          @Override
          public void folder(Entry entry) throws IOException {
            count();
            destination.createFolder(entry);
          }

          @Override
          public ArchiveEntries.Taker file(Entry entry) throws Exception {
            count();
            Path target = destination.ofFile(entry.name());
            LocalFile.requireFree(target, settings.replace());
            if (!targets.add(target)) {
              throw new IOException("two files would be unpacked to " + target);
            }
            if (waiting.isFull()) {
              postponed.add(target);
              toReadAgain.add(archive);
              return content -> copy(content, OutputStream.nullOutputStream(), bytesLeft);
            }
            OutputFile file = stage(entry, target);
            return content -> fill(file, content, bytesLeft);
          }
        });
  }

  /** Puts all files in their places. */
  void finish() throws Exception {
    waiting.commit();
    for (Path archive : toReadAgain) {
      read(
          archive,
          1,
          new ArchiveEntries.Visitor() {
            @Override
            public void folder(Entry entry) {}

            @Override
            public ArchiveEntries.@Nullable Taker file(Entry entry) throws IOException {
              Path target = destination.ofFile(entry.name());
              if (!postponed.contains(target)) {
                return null;
              }
              return content -> {
                fill(stage(entry, target), content, new AtomicLong(Long.MAX_VALUE));
                waiting.commit();
              };
            }
          });
    }
    finished = true;
  }

  @Override
  public void close() throws Exception {
    waiting.close();
    if (!finished) {
      destination.removeCreated();
    }
  }

  private void count() throws IOException {
    if (++entries > MOST_ENTRIES) {
      throw new IOException("it has more than a million files");
    }
  }

  private OutputFile stage(Entry entry, Path target) throws Exception {
    destination.create(requireNonNull(target.getParent()));
    OutputFile file = LocalFile.stage(target, entry.mode(), context);
    waiting.add(file, target, entry.modified());
    return file;
  }

  private void fill(OutputFile file, InputStream content, AtomicLong bytesLeft) throws Exception {
    copy(content, file.begin(false), bytesLeft);
    file.prepare();
  }

  private void copy(InputStream content, OutputStream out, AtomicLong bytesLeft)
      throws IOException {
    byte[] buffer = content.readNBytes(BUFFER);
    for (int count = buffer.length; count > 0; count = content.readNBytes(buffer, 0, count)) {
      if (bytesLeft.addAndGet(-count) < 0) {
        throw new IOException(
            "it unpacks to more than "
                + settings.maxRatio()
                + " times its size; raise maxRatio if that is right");
      }
      out.write(buffer, 0, count);
    }
  }

  private void read(Path archive, int threads, ArchiveEntries.Visitor visitor) throws Exception {
    try {
      ArchiveEntries.read(
          archive,
          ArchiveFormat.require(settings.format(), archive.toString()),
          settings.encoding(),
          threads,
          visitor);
    } catch (IOException e) {
      throw Failures.of(
          "unpack", archive.toString(), e.getCause() instanceof ZipException cause ? cause : e);
    }
  }
}
