package io.millrace.components.hdfs;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.RunContext;
import io.millrace.support.delimited.read.TextInput;
import io.millrace.support.hadoop.Location;
import io.millrace.support.hadoop.files.Compression;
import io.millrace.support.hadoop.files.Listing;
import io.millrace.support.hadoop.files.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** A file that HdfsInput reads. */
record StoredText(StoredFile file, Packing packing) implements TextInput {
  static List<StoredText> list(HdfsInput.Settings settings, RunContext context) throws Exception {
    Location pattern = Places.onCluster(settings.path(), settings.cluster(), context);
    List<StoredFile> files = Listing.files(pattern, Listing.Scope.DATA);
    List<StoredText> texts = new ArrayList<>();
    for (StoredFile file : Places.requireAny(files, pattern, context.allowEmpty())) {
      Compression named = Compression.ofFile(file.relativeName());
      Compression codec = requireNonNullElse(settings.compression(), named);
      texts.add(new StoredText(file, new Packing(codec, settings)));
    }
    return texts;
  }

  @Override
  public String name() {
    return file.location().toString();
  }

  @Override
  public long size() {
    return packing.changesNothing() ? file.size() : -1;
  }

  @Override
  public InputStream open() throws IOException {
    InputStream stored = file.open();
    try {
      boolean plain = packing.keys().encryption() == Encryption.NONE;
      return packing.unpack(plain ? Envelope.requirePlain(stored, name()) : stored, name());
    } catch (IOException | RuntimeException e) {
      stored.close();
      throw e;
    }
  }
}
