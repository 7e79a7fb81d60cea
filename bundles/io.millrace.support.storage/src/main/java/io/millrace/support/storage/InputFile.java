package io.millrace.support.storage;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.support.delimited.read.TextInput;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/** A file to read. If it is compressed with gzip, whatever its name, reading undoes that. */
public final class InputFile implements TextInput {

  private final String name;
  private final Opener opener;
  private final long storedSize;
  private final boolean regular;

  /** The first stream opened, whose position is the reading's progress. */
  private volatile @Nullable Counted reading;

  /** Opens the bytes as they are stored. */
  interface Opener {
    InputStream open() throws IOException;

    default SeekableByteChannel channel() throws IOException {
      throw new IOException("it can only be read from its start");
    }
  }

  InputFile(String name, Opener opener, long storedSize, boolean regular) {
    this.name = name;
    this.opener = opener;
    this.storedSize = storedSize;
    this.regular = regular;
  }

  static InputFile local(String name, Path path, BasicFileAttributes attributes) {
    if (attributes.isDirectory()) {
      throw new JobException(
          name + " is a folder; to read its files, add a pattern such as /*.csv to the path");
    }
    Opener opener =
        new Opener() {
          @Override
          public InputStream open() throws IOException {
            return Files.newInputStream(path);
          }

          @Override
          public SeekableByteChannel channel() throws IOException {
            return Files.newByteChannel(path);
          }
        };
    return new InputFile(name, opener, attributes.size(), attributes.isRegularFile());
  }

  /** Opens the bytes as they are stored, for one thread to read at any position. */
  public SeekableByteChannel channel() {
    try {
      return opener.channel();
    } catch (IOException e) {
      throw Failures.of("read", name, e);
    }
  }

  public boolean isCompressed() throws IOException {
    try (InputStream in = opener.open()) {
      return Gzip.isMagic(in.readNBytes(2));
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public long size() {
    return regular && !Gzip.isNamed(name) ? storedSize : -1;
  }

  @Override
  public double share(long bytesTaken) {
    Counted stream = reading;
    return stream == null || storedSize == 0 ? 0 : Math.min(1, (double) stream.count / storedSize);
  }

  @Override
  public boolean isRepeatable() {
    return regular;
  }

  /** Failures to read become {@link JobException}s that name the file. */
  @Override
  public InputStream open() throws IOException {
    InputStream stored = null;
    try {
      Counted counted = new Counted(opener.open());
      stored = counted;
      reading = requireNonNullElse(reading, counted);
      PushbackInputStream in = new PushbackInputStream(counted, 2);
      byte[] first = in.readNBytes(2);
      in.unread(first);
      return new Named(Gzip.isMagic(first) ? new GzipInput(in) : in);
    } catch (IOException e) {

      if (stored != null) {
        stored.close();
      }
      throw Failures.of("read", name, e);
    }
  }

  private static final class Counted extends FilterInputStream {
    private long count;

    Counted(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] into, int start, int length) throws IOException {
      int read = in.read(into, start, length);
      count += Math.max(0, read);
      return read;
    }
  }

  private final class Named extends FilterInputStream {
    Named(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] into, int start, int length) {
      try {
        return in.read(into, start, length);
      } catch (IOException e) {
        throw Failures.of("read", name, e);
      }
    }
  }
}
