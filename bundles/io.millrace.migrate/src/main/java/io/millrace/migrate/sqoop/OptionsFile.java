package io.millrace.migrate.sqoop;

import io.millrace.migrate.SourceFiles;
import io.millrace.migrate.Untranslatable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Sqoop's {@code --options-file}: an argument on each line. */
public final class OptionsFile {
  private static final String FLAG = "--options-file";

  private OptionsFile() {}

  /**
   * Puts each file's arguments in its place.
   *
   * @throws Untranslatable naming the file and line
   */
  public static List<String> expand(List<String> words, Path directory) {
    List<String> expanded = new ArrayList<>();
    for (Iterator<String> remaining = words.iterator(); remaining.hasNext(); ) {
      String word = remaining.next();
      if (!word.equals(FLAG)) {
        expanded.add(word);
      } else if (!remaining.hasNext()) {
        throw new Untranslatable(FLAG + " needs a value");
      } else {
        String file = remaining.next();
        try {
          expanded.addAll(parse(SourceFiles.read(directory.resolve(file))));
        } catch (Untranslatable e) {
          throw new Untranslatable(file + ": " + e.getMessage());
        }
      }
    }
    return expanded;
  }

  static List<String> parse(String text) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    int number = 0;
    for (String whole : text.lines().toList()) {
      number++;
      String line = whole.trim();
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      word.append(line);
      if (line.endsWith("\\")) {
        word.setLength(word.length() - 1);
      } else {
        words.add(unquoted(word.toString(), number));
        word.setLength(0);
      }
    }
    if (word.length() > 0) {
      throw new Untranslatable("line " + number + ": the last line ends in \\, but none follows");
    }
    return words;
  }

  private static String unquoted(String word, int line) {
    if (word.matches("--[a-z][a-z-]+\\s.*")) {
      throw new Untranslatable(
          "line " + line + ": a flag and its value each need a line of their own");
    }
    char first = word.charAt(0);
    if (first != '"' && first != '\'') {
      return word;
    }
    if (word.length() == 1 || word.charAt(word.length() - 1) != first) {
      throw new Untranslatable(
          "line " + line + ": the quote at its start is not closed at its end");
    }
    return word.substring(1, word.length() - 1);
  }
}
