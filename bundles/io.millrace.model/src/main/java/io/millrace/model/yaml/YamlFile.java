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
import java.util.List;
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
        ? unreadable(Position.startOf(file), TOO_LARGE)
        : new TreeReader(new SourceText(file, text)).read();
  }

  /** Reads a file in UTF-8, or in what its byte-order mark says. Any failure becomes a problem. */
  public static YamlFile read(Path file) {
    Position start = Position.startOf(file);
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_SIZE + 1);
      return bytes.length > MAX_SIZE ? unreadable(start, TOO_LARGE) : decode(file, bytes);
    } catch (NoSuchFileException e) {
      return unreadable(start, "there is no such file");
    } catch (AccessDeniedException e) {
      return unreadable(start, "the file cannot be read: permission denied");
    } catch (IOException e) {
      return unreadable(start, "the file cannot be read: " + e.getMessage());
    }
  }

  private static YamlFile decode(Path file, byte[] bytes) throws IOException {
    StringWriter text = new StringWriter();
    try (Reader reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes))) {
      reader.transferTo(text);
    } catch (CharacterCodingException e) {
      String damaged = new String(bytes, UTF_8);
      return unreadable(
          new SourceText(file, damaged).positionOf(Math.max(0, damaged.indexOf('\uFFFD'))),
          "this is not UTF-8; save the file with the encoding UTF-8");
    }
    return parse(file, text.toString());
  }

  private static YamlFile unreadable(Position position, String message) {
    SourceText nothing = new SourceText(position.file(), "");
    return new YamlFile(
        nothing,
        TreeReader.nothing(nothing, 0),
        List.of(new Problem(position, null, message)),
        false);
  }
}
