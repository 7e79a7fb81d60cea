package io.millrace.components.hdfs;

import io.millrace.api.Planner;
import io.millrace.api.settings.Secret;
import org.jspecify.annotations.Nullable;

/** Settings that may ask for encryption. */
interface Keyed {
  int KEY_DIGITS = 64;
  int IV_DIGITS = 32;

  Encryption encryption();

  @Nullable Secret dek();

  @Nullable Secret iv();

  default void checkKeys(Planner planner) {
    if (!planner.isKnown("encryption")) {
      return;
    }
    if (encryption() == Encryption.NONE) {
      if (dek() != null || iv() != null) {
        planner.problem(
            "a key is set, but nothing would be encrypted; add encryption: AES-256-GCM",
            dek() == null ? "iv" : "dek");
      }
    } else if (dek() == null) {
      planner.problem("encryption needs a key; add dek, such as ${env:DEK}", "encryption");
    }
    checkDigits("dek", dek(), KEY_DIGITS, planner);
    checkDigits("iv", iv(), IV_DIGITS, planner);
  }

  private static void checkDigits(String key, @Nullable Secret value, int digits, Planner planner) {
    if (value != null
        && planner.isKnown(key)
        && !value.reveal().matches("\\p{XDigit}{" + digits + "}")) {
      planner.problem(
          String.format(
              "must be %d hexadecimal digits; `openssl rand -hex %d` makes such a value",
              digits, digits / 2),
          key);
    }
  }
}
