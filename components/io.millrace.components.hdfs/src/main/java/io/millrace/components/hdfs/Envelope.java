package io.millrace.components.hdfs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.crypto.tink.StreamingAead;
import com.google.crypto.tink.subtle.AesGcmHkdfStreaming;
import io.millrace.api.JobException;
import io.millrace.api.settings.Secret;
import io.millrace.support.hadoop.files.ExplainedStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * The layout of an encrypted file: a mark, a format version, and Tink's AES-GCM-HKDF stream, which
 * draws a salt and a nonce for each file and authenticates each segment, its place and the end.
 */
final class Envelope {
  private static final byte[] MARK = "MILLENC".getBytes(UTF_8);
  private static final int VERSION = 1;
  private static final int KEY_BYTES = 32;
  private static final int SEGMENT_BYTES = 1 << 16;

  private final StreamingAead cipher;
  private final byte[] associatedData;

  private Envelope(Keyed keys) throws GeneralSecurityException {
    byte[] iv = bytesOf(keys.iv());
    associatedData =
        ByteBuffer.allocate(MARK.length + 1 + iv.length)
            .put(MARK)
            .put((byte) VERSION)
            .put(iv)
            .array();
    cipher =
        new AesGcmHkdfStreaming(bytesOf(keys.dek()), "HmacSha256", KEY_BYTES, SEGMENT_BYTES, 0);
  }

  private static byte[] bytesOf(@Nullable Secret digits) {
    return digits == null ? new byte[0] : HexFormat.of().parseHex(digits.reveal());
  }

  /** Closing the result ends the file and closes {@code out}. */
  static OutputStream encrypt(Keyed keys, OutputStream out) throws IOException {
    try {
      Envelope envelope = new Envelope(keys);
      out.write(envelope.associatedData, 0, MARK.length + 1);
      return envelope.cipher.newEncryptingStream(out, envelope.associatedData);
    } catch (GeneralSecurityException e) {
      throw new IOException("this Java cannot encrypt with AES-256-GCM", e);
    }
  }

  /** The result gives out only bytes that it has authenticated. */
  static InputStream decrypt(Keyed keys, InputStream in, Object name) throws IOException {
    byte[] start = in.readNBytes(MARK.length + 1);
    if (!isStart(start)) {
      throw new JobException(
          name + " was not encrypted by Millrace; leave it out, or remove the encryption setting");
    }
    if (start[MARK.length] != VERSION) {
      throw new JobException(
          String.format(
              "%s has encryption format %d, and this Millrace reads format %d; use a newer one",
              name, start[MARK.length] & 0xFF, VERSION));
    }
    try {
      Envelope envelope = new Envelope(keys);
      return new ExplainedStream(
          envelope.cipher.newDecryptingStream(in, envelope.associatedData),
          failure ->
              new JobException(
                  "cannot decrypt "
                      + name
                      + ": dek or iv is not the one that it was written with, or"
                      + " the file has been changed or cut short",
                  failure));
    } catch (GeneralSecurityException e) {
      throw new IOException("this Java cannot decrypt AES-256-GCM", e);
    }
  }

  /** Passes a file on, unless it is encrypted. */
  static InputStream requirePlain(InputStream in, Object name) throws IOException {
    PushbackInputStream again = new PushbackInputStream(in, MARK.length + 1);
    byte[] start = again.readNBytes(MARK.length + 1);
    if (isStart(start) && start[MARK.length] == VERSION) {
      throw new JobException(name + " is encrypted; set encryption, dek and iv as it was written");
    }
    again.unread(start);
    return again;
  }

  private static boolean isStart(byte[] start) {
    return start.length > MARK.length && Arrays.equals(start, 0, MARK.length, MARK, 0, MARK.length);
  }
}
