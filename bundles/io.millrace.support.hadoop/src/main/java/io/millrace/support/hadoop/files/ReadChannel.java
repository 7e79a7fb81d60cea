package io.millrace.support.hadoop.files;

import io.millrace.support.hadoop.HadoopFailures;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.apache.hadoop.fs.FSDataInputStream;

/** Reads a stored file at any position. */
final class ReadChannel implements SeekableByteChannel {
  private final StoredFile file;
  private final FSDataInputStream in;
  private long position;
  private boolean open = true;

  ReadChannel(StoredFile file) throws IOException {
    this.file = file;
    in = file.location().open();
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    if (position >= size()) {
      return -1;
    }
    int count = (int) Math.min(into.remaining(), size() - position);
    byte[] room = into.hasArray() ? into.array() : new byte[count];
    try {
      in.readFully(
          position, room, into.hasArray() ? into.arrayOffset() + into.position() : 0, count);
    } catch (IOException e) {
      throw HadoopFailures.of("read", file.location(), e);
    }
    if (into.hasArray()) {
      into.position(into.position() + count);
    } else {
      into.put(room);
    }
    position += count;
    return count;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public SeekableByteChannel position(long newPosition) {
    position = newPosition;
    return this;
  }

  @Override
  public long size() {
    return file.size();
  }

  @Override
  public int write(ByteBuffer from) {
    throw new NonWritableChannelException();
  }

  @Override
  public SeekableByteChannel truncate(long size) {
    throw new NonWritableChannelException();
  }

  @Override
  public boolean isOpen() {
    return open;
  }

  @Override
  public void close() throws IOException {
    open = false;
    in.close();
  }
}
