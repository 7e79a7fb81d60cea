package io.millrace.migrate;

import io.millrace.model.yaml.YamlFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Reads the small text files of other tools. */
public final class SourceFiles {
  private SourceFiles() {}

  /**
   * Reads UTF-8, or what a byte-order mark announces.
   *
   * @throws Untranslatable with a message that does not repeat the file's name
   */
  public static String read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(YamlFile.MAX_SIZE + 1);
      if (bytes.length > YamlFile.MAX_SIZE) {
        throw new Untranslatable("the file is larger than " + (YamlFile.MAX_SIZE >> 20) + " MB");
      }
      StringWriter text = new StringWriter();
      new YamlUnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
      return text.toString();
    } catch (CharacterCodingException e) {
      throw new Untranslatable("this is not UTF-8; save the file with the encoding UTF-8");
    } catch (NoSuchFileException e) {
      throw new Untranslatable("there is no such file");
    } catch (AccessDeniedException e) {
      throw new Untranslatable("the file cannot be read: permission denied");
    } catch (IOException e) {
      throw new Untranslatable("the file cannot be read: " + e.getMessage());
    }
  }
}
