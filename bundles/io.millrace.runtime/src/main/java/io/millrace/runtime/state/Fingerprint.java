package io.millrace.runtime.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/**
 * Tells whether files have changed. Two CRCs with different polynomials give 64 bits against
 * accidents, which is all that a user's own cache faces, and unlike a digest they load at once.
 */
public final class Fingerprint {
  private final CRC32 first = new CRC32();
  private final CRC32C second = new CRC32C();

  public Fingerprint add(byte[] bytes) {
    byte[] length = ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array();
    for (Checksum checksum : List.of(first, second)) {
      checksum.update(length);
      checksum.update(bytes);
    }
    return this;
  }

  public Fingerprint add(String text) {
    return add(text.getBytes(UTF_8));
  }

  /** Adds a file's bytes, a folder's names and files, or the fact that there is nothing. */
  public Fingerprint addContent(File file) throws IOException {
    add(file.getName());
    String[] names = file.list();
    if (names != null) {
      Arrays.sort(names);
      for (String name : names) {
        addContent(new File(file, name));
      }
      return add("end of folder");
    }
    if (!file.isFile()) {
      return add("absent");
    }
    try (InputStream in = new FileInputStream(file)) {
      return add(in.readAllBytes());
    }
  }

  public long value() {
    return first.getValue() << Integer.SIZE | second.getValue();
  }
}
