package io.millrace.components.services.sftp;

import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.HostKeyRepository;
import com.jcraft.jsch.UserInfo;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Trusts a server by the job's fingerprint, or else by a known_hosts file, and learns no key. */
final class HostKeys implements HostKeyRepository {
  private final HostKeyRepository known;
  private final @Nullable String fingerprint;
  private @Nullable String refused;

  HostKeys(HostKeyRepository known, @Nullable String fingerprint) {
    this.known = known;
    this.fingerprint = fingerprint;
  }

  /** The fingerprint of the key that was not trusted, if one was not. */
  @Nullable String refused() {
    return refused;
  }

  @Override
  public int check(String host, byte[] key) {
    try {
      String actual =
          "SHA256:"
              + Base64.getEncoder()
                  .withoutPadding()
                  .encodeToString(MessageDigest.getInstance("SHA-256").digest(key));
      boolean trusted =
          fingerprint == null ? known.check(host, key) == OK : fingerprint.equals(actual);
      refused = trusted ? null : actual;
      return trusted ? OK : NOT_INCLUDED;
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void add(HostKey key, UserInfo user) {}

  @Override
  public void remove(String host, String type) {}

  @Override
  public void remove(String host, String type, byte[] key) {}

  @Override
  public String getKnownHostsRepositoryID() {
    return "millrace";
  }

  @Override
  public HostKey[] getHostKey() {
    return known.getHostKey();
  }

  @Override
  public HostKey[] getHostKey(String host, String type) {
    return known.getHostKey(host, type);
  }
}
