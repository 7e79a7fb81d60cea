package io.millrace.components.hdfs;

/** The help of the settings that several components have. */
public final class Help {
  public static final String FAMILY = "HDFS";
  public static final String CLUSTER =
      "The cluster and the login: these settings, or a name for clusters/NAME.yaml. Unless set, the one that HADOOP_CONF_DIR describes.";
  public static final String INPUT_PATH =
      "A file, a directory or a glob: any Hadoop URI, or a path on the cluster's file system. Names that start with _ or a dot are passed over.";
  static final String OUTPUT_DIRECTORY =
      "Where to write: any Hadoop URI, or a path on the cluster's file system. It is created if need be.";
  static final String FILE_PREFIX = "A text to put before each file's name.";
  static final String COMPRESSION =
      "The codec, in Hadoop's format. Its usual ending is added to the file's name.";
  static final String WRITE_TO_TEMP_FILE =
      "Write under a hidden name and rename at the end. Without it, readers see a new file while it grows, and a killed run leaves it half-written.";
  static final String APPEND_MODE =
      "Write even if the directory already holds files. It never adds to the end of a file.";
  static final String DUPLICATE =
      "Where a file of the same name exists. abandon: stop the job. replace: replace it. skip: keep it if it has the same size, and else replace it.";
  static final String ENCRYPTION = "Encrypt each file, after compressing it.";
  static final String DECRYPTION = "How the files were encrypted.";
  static final String DEK = "The key: 64 hexadecimal digits, such as ${env:DEK}.";
  static final String IV =
      "32 hexadecimal digits that are authenticated with each file, so reading needs the same ones. Each file gets a random nonce besides.";
  static final String ENCRYPTED = "encryption=aes256Gcm";
  static final String ALLOW_EMPTY = "Permit a source that matches no file.";

  private Help() {}
}
