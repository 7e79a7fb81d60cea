package io.millrace.components.hdfs.sqoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.millrace.api.JobException;
import io.millrace.api.Planner;
import io.millrace.support.storage.InputFile;
import io.millrace.support.text.Names;
import java.io.IOException;
import java.io.InputStream;

/** What a part file holds. */
public enum Layout {
  TEXT("", ""),
  AVRO(".avro", "Obj\1"),
  PARQUET(".parquet", "PAR1\u0015");

  private final String ending;
  private final String magic;

  Layout(String ending, String magic) {
    this.ending = ending;
    this.magic = magic;
  }

  String ending() {
    return ending;
  }

  /** Goes by a file's first bytes, as Sqoop does. */
  static Layout of(InputFile file) throws IOException {
    try (InputStream in = file.open()) {
      String start = new String(in.readNBytes(5), ISO_8859_1);
      if (start.startsWith("SEQ\6")) {
        throw new JobException(
            file.name() + " is a SequenceFile, which only its generated class can read");
      }
      // A text may start with PAR1 too, but not with the start of a Thrift record after it.
      return start.startsWith(AVRO.magic) ? AVRO : start.equals(PARQUET.magic) ? PARQUET : TEXT;
    }
  }

  void plan(Planner planner) {
    if (this != TEXT) {
      planner.library(Names.of(this));
    }
  }
}
