package io.millrace.support.delimited.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;

/**
 * An input as UTF-8, without its byte-order mark.
 *
 * @param encoding what the input is in: that of its mark, if it has one
 */
public record DecodedText(InputStream utf8, Charset encoding) {
  private static final int LONGEST_MARK = 4;

  /** Each mark as Latin-1 text, with its encoding. UTF-32LE's starts like UTF-16LE's. */
  private static final String[][] MARKS = {
    {"\u00EF\u00BB\u00BF", "UTF-8"},
    {"\u00FF\u00FE\0\0", "UTF-32LE"},
    {"\0\0\u00FE\u00FF", "UTF-32BE"},
    {"\u00FF\u00FE", "UTF-16LE"},
    {"\u00FE\u00FF", "UTF-16BE"}
  };

  /** Takes over a stream, and closes it on failure. */
  public static DecodedText of(InputStream raw, Charset unlessMarked) throws IOException {
    PushbackInputStream in = new PushbackInputStream(raw, LONGEST_MARK);
    byte[] first;
    try {
      first = in.readNBytes(LONGEST_MARK);
    } catch (IOException e) {
      raw.close();
      throw e;
    }
    String start = new String(first, ISO_8859_1);
    Charset encoding = unlessMarked;
    int markLength = 0;
    for (String[] mark : MARKS) {
      if (markLength == 0 && start.startsWith(mark[0])) {
        markLength = mark[0].length();
        encoding = Charset.forName(mark[1]);
      }
    }
    in.unread(first, markLength, first.length - markLength);
    return new DecodedText(encoding.equals(UTF_8) ? in : new Transcoder(in, encoding), encoding);
  }
}
