package io.millrace.model.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.model.Position;
import io.millrace.model.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/**
 * A YAML file as far as it could be read.
 *
 * @param root a null scalar if the file is empty
 * @param complete whether it was read to its end; if not, the root has what came before the problem
 */
public record YamlFile(SourceText source, Node root, List<Problem> problems, boolean complete) {
  /** The most bytes of a file, or characters of a text. */
  public static final int MAX_SIZE = 16 << 20;

  public static final int MAX_DEPTH = 64;

  /** The most values that all aliases of a file may stand for together. */
  public static final int MAX_ALIASED_VALUES = 1_000_000;

  private static final String TOO_LARGE =
      "the file is larger than " + (MAX_SIZE >> 20) + " MB; keep data in a file of its own";

  /**
   * Reads a text. Mistakes become problems.
   *
   * @param file only names it in positions
   */
  public static YamlFile parse(Path file, String text) {
    return text.length() > MAX_SIZE
        ? unreadable(new Problem(Position.startOf(file), null, TOO_LARGE))
        : new TreeReader(new SourceText(file, text)).read();
  }

  /** Reads a file in UTF-8, or in what its byte-order mark says. Any failure becomes a problem. */
  public static YamlFile read(Path file) {
    List<Problem> problems = new ArrayList<>();
    String text = text(file, problems::add);
    return text == null ? unreadable(problems.get(0)) : parse(file, text);
  }

  /** Returns the text of a file, which need not be YAML, or else reports one problem. */
  public static @Nullable String text(Path file, Consumer<Problem> problems) {
    String fault;
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_SIZE + 1);
      if (bytes.length <= MAX_SIZE) {
        return decode(file, bytes, problems);
      }
      fault = TOO_LARGE;
    } catch (NoSuchFileException e) {
      fault = "there is no such file";
    } catch (AccessDeniedException e) {
      fault = "the file cannot be read: permission denied";
    } catch (IOException e) {
      fault = "the file cannot be read: " + e.getMessage();
    }
    problems.accept(new Problem(Position.startOf(file), null, fault));
    return null;
  }

  private static @Nullable String decode(Path file, byte[] bytes, Consumer<Problem> problems)
      throws IOException {
    StringWriter text = new StringWriter();
    try (Reader reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes))) {
      reader.transferTo(text);
      return text.toString();
    } catch (CharacterCodingException e) {
      String damaged = new String(bytes, UTF_8);
      Position place =
          new SourceText(file, damaged).positionOf(Math.max(0, damaged.indexOf('\uFFFD')));
      problems.accept(
          new Problem(place, null, "this is not UTF-8; save the file with the encoding UTF-8"));
      return null;
    }
  }

  private static YamlFile unreadable(Problem problem) {
    SourceText nothing = new SourceText(problem.position().file(), "");
    return new YamlFile(nothing, TreeReader.nothing(nothing, 0), List.of(problem), false);
  }
}
