package io.millrace.ojai.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * The table of each store. A name that HBase takes stays as it is. Any other gets _ in front, a dot
 * for each slash, and -NN for each further byte that is no letter, digit or _.
 */
final class StoreNames {
  private static final Pattern PLAIN = Pattern.compile("([A-Za-z0-9]\\w*:)?[A-Za-z0-9][\\w.-]*");
  private static final String MARK = "_";

  private StoreNames() {}

  static String tableOf(String store) {
    if (PLAIN.matcher(store).matches()) {
      return store;
    }
    StringBuilder table = new StringBuilder(MARK);
    for (byte next : store.getBytes(UTF_8)) {
      if (next == '/') {
        table.append('.');
      } else if (next == '_' || (next > 0 && Character.isLetterOrDigit(next))) {
        table.append((char) next);
      } else {
        HexFormat.of().toHexDigits(table.append('-'), next);
      }
    }
    return table.toString();
  }

  static String storeOf(String table) {
    return table.startsWith(MARK)
        ? URLDecoder.decode(table.substring(1).replace('.', '/').replace('-', '%'), UTF_8)
        : table;
  }
}
