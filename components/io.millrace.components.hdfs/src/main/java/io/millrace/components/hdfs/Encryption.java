package io.millrace.components.hdfs;

/** Whether files are encrypted. */
public enum Encryption {
  NONE,
  AES_256_GCM
}
