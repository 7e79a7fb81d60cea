package io.millrace.support.storage;

import io.millrace.api.JobException;
import io.millrace.api.RunContext;
import io.millrace.api.SinkContext;
import io.millrace.support.hadoop.HadoopSession;
import io.millrace.support.hadoop.Location;
import io.millrace.support.hadoop.files.Codecs;
import io.millrace.support.hadoop.files.Compression;
import io.millrace.support.hadoop.files.Listing;
import io.millrace.support.hadoop.files.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;

/** {@link Storage} for URIs, on the cluster that the environment describes. */
public final class HadoopStorage {
  private HadoopStorage() {}

  static List<InputFile> list(String uri, RunContext context) throws Exception {
    List<InputFile> files = new ArrayList<>();
    for (StoredFile file : Listing.files(locate(uri, context), Listing.Scope.DATA)) {
      files.add(input(file));
    }
    return files;
  }

  /** A file that a component has found on a cluster of its own. */
  public static InputFile input(StoredFile file) {
    return new InputFile(file.location().toString(), new Remote(file), file.size(), true);
  }

  private record Remote(StoredFile file) implements InputFile.Opener {
    /** Leaves gzip to {@link InputFile}. */
    @Override
    public InputStream open() throws IOException {
      Compression codec = Compression.ofFile(file.relativeName());
      return codec == Compression.GZIP ? file.open() : Codecs.decompress(codec, file.open());
    }

    @Override
    public SeekableByteChannel channel() throws IOException {
      return file.channel();
    }
  }

  static OutputFile stage(String uri, SinkContext context) throws Exception {
    if (uri.endsWith("/")) {
      throw new JobException("cannot write " + uri + ": it is a folder; add a file name");
    }
    Location target = locate(uri, context);
    return context.transaction(
        target.toString(), OutputFile.class, () -> new HadoopFile(target, context));
  }

  private static Location locate(String uri, RunContext context) throws Exception {
    return HadoopSession.of(null, context).locate(uri);
  }
}
