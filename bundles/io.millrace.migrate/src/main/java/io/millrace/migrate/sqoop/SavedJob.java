package io.millrace.migrate.sqoop;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.api.JobException;
import io.millrace.migrate.Entries;
import io.millrace.migrate.Untranslatable;
import io.millrace.model.check.SecretFinder;
import io.millrace.support.text.Json;
import io.millrace.support.text.Names;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A command that {@code sqoop job} keeps in a file, without its secrets. */
public final class SavedJob {
  /** Stands in a saved URL for the password. */
  public static final String HIDDEN = "********";

  private static final int FORMAT = 1;
  private static final String ENDING = ".json";

  private final String name;
  private final Path file;

  public SavedJob(Path folder, String name) {
    if (!name.matches("[\\p{L}\\p{Nd}_][\\p{L}\\p{Nd}_ .-]*")) {
      throw new Untranslatable(
          "a saved job's name has only letters, digits, spaces, _, - and dots");
    }
    this.name = name;
    file = folder.resolve(name + ENDING);
  }

  public static List<String> names(Path folder) {
    return Stream.of(requireNonNullElse(folder.toFile().list(), new String[0]))
        .filter(name -> name.endsWith(ENDING))
        .map(name -> name.substring(0, name.length() - ENDING.length()))
        .sorted()
        .toList();
  }

  /** Saves a new job. A password becomes {@code -P}. */
  public void create(Call call, Consumer<String> notes) throws IOException {
    if (call.tool() == Tool.JOB || call.has(Flag.EMIT)) {
      throw new Untranslatable("a saved job cannot be sqoop job, or have --emit");
    }
    if (Files.exists(file)) {
      throw new Untranslatable("the saved job " + name + " exists already; --delete it first");
    }
    for (String property : call.properties().keySet()) {
      if (SecretFinder.isSecretName(property)) {
        throw new Untranslatable(
            "-D" + property + " is a secret, which is never saved; give it to --exec after --");
      }
    }
    String url =
        Endpoints.replacePasswords(call.require(Flag.CONNECT), same -> same, own -> HIDDEN);
    Call safe = call.with(Flag.CONNECT, url).with(Flag.PASSWORD, null);
    if (!safe.equals(call)) {
      notes.accept(
          "the password is not saved: set "
              + Endpoints.PASSWORD
              + " for --exec, or use --password-file");
      safe = safe.with(Flag.P, "");
    }
    Files.createDirectories(file.getParent());
    write(safe);
  }

  private void requireFile() {
    if (!Files.exists(file)) {
      throw new Untranslatable(
          "there is no saved job '"
              + name
              + "'"
              + Names.hint(name, names(requireNonNull(file.getParent()))));
    }
  }

  public Call read() throws IOException {
    requireFile();
    try {
      if (Json.parse(Files.readString(file)) instanceof Map<?, ?> fields
          && fields.get("format") instanceof Integer format) {
        if (format > FORMAT) {
          throw new Untranslatable(
              "%s has format %d, and this Millrace reads format %d; use a newer one"
                  .formatted(file, format, FORMAT));
        }
        if (fields.get("arguments") instanceof List<?> words) {
          return Call.parse(words.stream().map(String::valueOf).toList(), note -> {});
        }
      }
      throw new Untranslatable(file + " is damaged: it lacks its format or arguments");
    } catch (IllegalArgumentException | CharacterCodingException e) {
      throw new Untranslatable(file + " is damaged: " + e.getMessage());
    }
  }

  /** Replaces the file in one step. */
  public void write(Call call) throws IOException {
    Entries fields = new Entries().set("format", FORMAT).set("arguments", call.words());
    Path next = Files.createTempFile(file.getParent(), ".", ".new");
    Files.writeString(next, Json.formatIndented(fields.toMap()) + "\n", StandardOpenOption.SYNC);
    Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
  }

  public void delete() throws IOException {
    requireFile();
    Files.delete(file);
  }

  /** Keeps other runs out until the result is closed, since both would import the same rows. */
  public Closeable lock() throws IOException {
    requireFile();
    FileChannel channel =
        FileChannel.open(
            file.resolveSibling("." + name + ".lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE);
    if (channel.tryLock() == null) {
      channel.close();
      throw new JobException("the saved job " + name + " is running already");
    }
    return channel;
  }
}
