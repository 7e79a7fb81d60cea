package io.millrace.support.delimited.read;

import io.millrace.support.text.Uris;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Bytes to read records from, wherever they are. */
public interface TextInput {
  /** What messages and rejects call it. */
  String name();

  /** Opens it at its start, with any compression undone. */
  InputStream open() throws IOException;

  /** The bytes that {@link #open} gives, or -1 if that is not known. It is only a hint. */
  default long size() {
    return -1;
  }

  /** How far through the input a reader is that has taken this many bytes, from 0 to 1. */
  default double share(long bytesTaken) {
    return size() <= 0 ? 0 : Math.min(1, (double) bytesTaken / size());
  }

  /** Whether it can be opened twice, which settling a format may need. A pipe cannot. */
  default boolean isRepeatable() {
    return true;
  }

  /** Whether its name means the same on every machine, as that of a file on HDFS does. */
  default boolean isOnCluster() {
    return Uris.hasScheme(name()) && !name().startsWith("file:");
  }

  static TextInput of(String name, byte[] bytes) {
    return new TextInput() {
      @Override
      public String name() {
        return name;
      }

      @Override
      public InputStream open() {
        return new ByteArrayInputStream(bytes);
      }

      @Override
      public long size() {
        return bytes.length;
      }
    };
  }
}
