package io.millrace.support.storage;

import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.zip.ZipException;

/** Words the file system's failures for users. */
public final class Failures {
  private Failures() {}

  public static JobException of(String verb, String name, IOException failure) {
    return new JobException("cannot " + verb + " " + name + ": " + reason(failure), failure);
  }

  private static String reason(IOException failure) {
    if (failure instanceof AccessDeniedException denied) {
      return "permission denied on " + denied.getFile();
    }
    if (failure instanceof NoSuchFileException missing) {
      return missing.getFile() + " does not exist";
    }
    if (failure instanceof FileAlreadyExistsException existing) {
      return existing.getFile() + " is a file, not a folder";
    }
    if (failure instanceof ZipException || failure instanceof EOFException) {
      return "its compressed data is damaged or cut short";
    }
    return requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName());
  }
}
