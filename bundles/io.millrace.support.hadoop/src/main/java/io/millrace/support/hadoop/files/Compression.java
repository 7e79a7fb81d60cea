package io.millrace.support.hadoop.files;

/** The codecs that every Hadoop installation reads. {@link Codecs} applies them. */
public enum Compression {
  NONE(""),
  DEFLATE(".deflate"),
  GZIP(".gz"),
  BZIP2(".bz2"),
  LZ4(".lz4"),
  SNAPPY(".snappy");

  private final String ending;

  Compression(String ending) {
    this.ending = ending;
  }

  /** The codec that Hadoop takes a file of this name to have. */
  public static Compression ofFile(String name) {
    for (Compression codec : values()) {
      if (codec != NONE && name.endsWith(codec.ending)) {
        return codec;
      }
    }
    return NONE;
  }

  public String ending() {
    return ending;
  }
}
