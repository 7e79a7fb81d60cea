package io.millrace.components.jdbc.dialect;

import io.millrace.api.data.BytesVector;
import io.millrace.api.data.ValueException;
import io.millrace.api.data.Vector;
import io.millrace.components.jdbc.sql.Limit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * The members of an ENUM or SET, as they are declared. H2, MariaDB and MySQL would also take
 * another spelling, or a member's number, and store the declared one.
 *
 * @param several whether a value lists any number of them, as a SET's does
 */
record Members(List<String> declared, Map<String, Integer> places, boolean several)
    implements Limit.Explained {
  private static final int MOST_SHOWN = 8;

  static Members of(List<String> declared, boolean several) {
    Map<String, Integer> places = new HashMap<>();
    declared.forEach(member -> places.put(member, places.size()));
    return new Members(declared, places, several);
  }

  /**
   * Reads a type such as {@code enum('a', 'it''s')}.
   *
   * @param backslashes whether a backslash escapes the next character
   */
  static Members parse(String type, boolean backslashes) {
    List<String> declared = new ArrayList<>();
    for (int at = type.indexOf('\''); at >= 0; at = type.indexOf('\'', at + 1)) {
      StringBuilder member = new StringBuilder();
      for (at++; type.charAt(at) != '\'' || type.startsWith("''", at); at++) {
        char next = type.charAt(at);
        if (next == '\'' || (backslashes && next == '\\')) {
          next = type.charAt(++at);
          next = next == 'n' ? '\n' : next == 'r' ? '\r' : next == '0' ? '\0' : next;
        }
        member.append(next);
      }

      declared.add(member.toString());
    }
    return of(declared, type.startsWith("set"));
  }

  @Override
  public boolean admits(Vector vector, int row) {
    String text = ((BytesVector) vector).getString(row);
    if (!several) {
      return places.containsKey(text);
    }
    int last = -1;
    for (String member : text.isEmpty() ? new String[0] : text.split(",", -1)) {
      int place = places.getOrDefault(member, -1);
      if (place <= last) {
        return false;
      }
      last = place;
    }
    return true;
  }

  @Override
  public String advice() {
    StringJoiner shown = new StringJoiner(", ");
    declared.stream().limit(MOST_SHOWN).forEach(member -> shown.add(ValueException.quote(member)));
    return (several ? "it takes these members, each once and in this order: " : "it takes one of ")
        + shown
        + (declared.size() > MOST_SHOWN ? ", …" : "");
  }
}
