package io.millrace.support.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;

/** Reads the passwords that a cluster keeps. */
public final class Passwords {
  private static final int LONGEST = 1 << 16;

  private Passwords() {}

  /** A file's text without its last line break. The path is a URI, or one of the cluster's. */
  public static String inFile(String path, Cluster cluster, Surroundings surroundings) {
    try (HadoopSession session = new HadoopSession(cluster, surroundings);
        InputStream in = session.locate(path).open()) {
      return new String(in.readNBytes(LONGEST), UTF_8).replaceFirst("\\r?\\n\\z", "");
    } catch (IOException e) {
      throw HadoopFailures.of("read the password file", path, e);
    }
  }

  /** An entry of the providers that {@code hadoop.security.credential.provider.path} names. */
  public static String ofAlias(String alias, Cluster cluster, Surroundings surroundings) {
    try (HadoopSession session = new HadoopSession(cluster, surroundings)) {
      char[] password =
          session.call(
              () -> {
                char[] found = session.configuration().getPasswordFromCredentialProviders(alias);
                if (found == null) {
                  throw new IOException(
                      "no provider of hadoop.security.credential.provider.path has it");
                }
                return found;
              });
      return new String(password);
    } catch (IOException e) {
      throw HadoopFailures.of("read the password alias", alias, e);
    }
  }
}
