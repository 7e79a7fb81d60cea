package io.millrace.components.file.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.api.JobException;
import io.millrace.api.data.ValueException;
import io.millrace.components.file.delimited.FileOutputDelimited.Settings;
import io.millrace.support.delimited.Dialect;
import io.millrace.support.delimited.read.DecodedText;
import io.millrace.support.delimited.value.TextBuffer;
import io.millrace.support.delimited.write.DelimitedEncoder;
import io.millrace.support.delimited.write.TextEncoding;
import io.millrace.support.storage.InputFile;
import io.millrace.support.text.Names;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;

/** What a sink writes before its first row, in the file's encoding. */
final class Preamble {
  private final Settings settings;
  private final DelimitedEncoder encoder;
  private final TextEncoding encoding;

  Preamble(Settings settings, DelimitedEncoder encoder, TextEncoding encoding) {
    this.settings = settings;
    this.encoder = encoder;
    this.encoding = encoding;
  }

  TextBuffer ofNewFile() {
    boolean marked = settings.byteOrderMark() || encoding.needsMark();
    return encoding.encode((marked ? "\uFEFF" : "") + header());
  }

  /** All that {@link #after} checks a file against. */
  List<Object> format() {
    return List.of(header(), settings.dialect(), settings.encoding(), settings.gzip());
  }

  private String header() {
    TextBuffer header = new TextBuffer();
    if (settings.header()) {
      encoder.header(header);
    }
    return header.toString();
  }

  /** Checks that rows can follow a file's content, and ends its last line if that is open. */
  TextBuffer after(InputFile content) throws IOException {
    if (content.isCompressed() != settings.gzip()) {
      throw refusal(settings.gzip() ? "it is not compressed" : "it is compressed", "compression");
    }
    Dialect dialect = settings.dialect();
    DecodedText text = DecodedText.of(content.open(), settings.encoding());
    String start;
    String end;
    try (InputStream in = text.utf8()) {
      if (!encoding.isLike(text.encoding())) {
        throw refusal("it is in " + text.encoding(), "encoding");
      }
      byte[] earlier = {};
      byte[] last = in.readNBytes(Math.max(1 << 16, 8 * header().length()));
      start = new String(last, UTF_8);
      for (byte[] next = in.readNBytes(1 << 16); next.length > 0; next = in.readNBytes(1 << 16)) {
        earlier = last;
        last = next;
      }
      end = new String(earlier, UTF_8) + new String(last, UTF_8);
    }
    if (start.isEmpty()) {
      return encoding.encode(header());
    }
    if (end.endsWith("\uFFFD") && !settings.encoding().equals(UTF_8)) {
      throw refusal("it is not valid " + settings.encoding(), "encoding");
    }
    if (settings.header() && !names(start, dialect).equals(names(header(), dialect))) {
      throw refusal(
          "its header is "
              + ValueException.quote(firstLine(start, dialect))
              + ", not "
              + ValueException.quote(firstLine(header(), dialect)),
          "header to false, if the columns are the same,");
    }
    boolean ended =
        dialect.hasUsualLineEnds()
            ? end.endsWith("\n") || end.endsWith("\r")
            : end.endsWith(dialect.lineSeparator());
    return encoding.encode(ended ? "" : dialect.lineSeparator());
  }

  private static String names(String text, Dialect dialect) {
    return Names.fold(firstLine(text, dialect).replace(dialect.quote(), ""));
  }

  private static String firstLine(String text, Dialect dialect) {
    return text.split(
            dialect.hasUsualLineEnds() ? "[\r\n]" : Pattern.quote(dialect.lineSeparator()), 2)[0];
  }

  private JobException refusal(String reason, String setting) {
    return new JobException(
        "cannot append to "
            + settings.path()
            + ": "
            + reason
            + "; set "
            + setting
            + " or write to another path");
  }
}
