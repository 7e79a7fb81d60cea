package io.millrace.components.hbase.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Bytes as HBase's shell shows them: text, with {@code \xNN} for any other byte. */
public final class ShellText {
  private static final Pattern ESCAPE = Pattern.compile("\\\\x(\\p{XDigit}{2})");
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private ShellText() {}

  /** Text that is not ASCII stands for its UTF-8. */
  public static byte[] parse(String text) {
    ByteSink bytes = new ByteSink();
    Matcher escape = ESCAPE.matcher(text);
    int done = 0;
    while (escape.find()) {
      bytes.add(text.substring(done, escape.start()).getBytes(UTF_8));
      bytes.add(HexFormat.fromHexDigits(escape.group(1)));
      done = escape.end();
    }
    bytes.add(text.substring(done).getBytes(UTF_8));
    return bytes.copy();
  }

  public static String format(byte[] bytes) {
    return format(bytes, 0, bytes.length);
  }

  public static String format(byte[] bytes, int start, int length) {
    StringBuilder text = new StringBuilder();
    for (int i = start; i < start + length; i++) {
      if (bytes[i] >= ' ' && bytes[i] <= '~' && bytes[i] != '\\') {
        text.append((char) bytes[i]);
      } else {
        HEX.toHexDigits(text.append("\\x"), bytes[i]);
      }
    }
    return text.toString();
  }
}
