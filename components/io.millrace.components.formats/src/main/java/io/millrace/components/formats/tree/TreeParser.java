package io.millrace.components.formats.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.JobException;
import io.millrace.api.data.ValueException;
import io.millrace.support.delimited.read.DecodedText;
import io.millrace.support.storage.InputFile;
import java.io.BufferedReader;
import java.io.CharConversionException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.function.Function;

/** Reports the nodes of XML or JSON text to a {@link Loop}. */
public interface TreeParser extends Closeable {
  /** The {@code errorCode} of text that is not in its format. */
  String MALFORMED = "MALFORMED";

  /**
   * Reads on a little, and returns false at the end.
   *
   * @throws ValueException if the text is malformed or past a limit
   * @throws CharConversionException if it is not valid UTF-8
   */
  boolean advance() throws IOException;

  /** Finds the line of the first bytes that do not fit an encoding, which parsers do not know. */
  static JobException encodingFailure(InputFile file, Charset unlessMarked) throws IOException {
    long line = 1;
    Charset encoding = unlessMarked;
    if (file.isRepeatable()) {
      DecodedText text = DecodedText.of(file.open(), unlessMarked);
      encoding = text.encoding();
      try (Reader in = new BufferedReader(new InputStreamReader(text.utf8(), UTF_8))) {
        for (int next = in.read(); next >= 0 && next != 0xFFFD; next = in.read()) {
          line += next == '\n' ? 1 : 0;
        }
      }
    }
    return new JobException(
        String.format(
            "%s: the text is not valid %s; set encoding to the file's own%s",
            file.name() + (file.isRepeatable() ? ":" + line : ""),
            encoding.name(),
            encoding.equals(UTF_8) ? ", such as windows-1252" : ""));
  }

  /** Where reading stands, as {@code line:column}. */
  String place();

  /** Opens the documents of one format. */
  interface Opener {
    /** Returns a parser that stops the job, with the file and place, at whatever it cannot read. */
    TreeParser open(InputFile file, Loop loop) throws IOException;

    /** Opens a file with a parser of UTF-8. */
    static TreeParser open(
        InputFile file, Charset encoding, Function<InputStream, TreeParser> parsers)
        throws IOException {
      InputStream in = DecodedText.of(file.open(), encoding).utf8();
      return inFile(parsers.apply(in), in, file, encoding);
    }

    /** Gives a parser's failures the file's name, and closes its input with it. */
    static TreeParser inFile(TreeParser parser, InputStream in, InputFile file, Charset encoding) {
      return new TreeParser() {
        @Override
        public boolean advance() throws IOException {
          try {
            return parser.advance();
          } catch (ValueException e) {
            throw new JobException(file.name() + ":" + place() + ": " + e.getMessage(), e);
          } catch (CharConversionException e) {
            throw encodingFailure(file, encoding);
          }
        }

        @Override
        public String place() {
          return parser.place();
        }

        @Override
        public void close() throws IOException {
          try (in) {
            parser.close();
          }
        }
      };
    }
  }
}
