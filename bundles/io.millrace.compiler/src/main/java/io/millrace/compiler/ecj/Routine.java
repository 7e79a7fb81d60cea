package io.millrace.compiler.ecj;

import io.millrace.model.Position;
import io.millrace.model.Problem;
import io.millrace.model.project.Project;
import io.millrace.runtime.state.Failures;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Java file of the project's own, in its {@code routines} folder. */
public record Routine(Path file, String qualifiedName, String text) {
  private static final String DEFAULT_PACKAGE = "routines";
  private static final Pattern PACKAGE =
      Pattern.compile("^\\s*package\\s+([\\w.]+)\\s*;", Pattern.MULTILINE);

  /** Reads a project's routines, and reports those that cannot be read. */
  public static List<Routine> readAll(Project project, List<Problem> problems) {
    List<Routine> routines = new ArrayList<>();
    for (Path file : project.routines()) {
      try {
        routines.add(read(file));
      } catch (CharacterCodingException e) {
        problems.add(
            new Problem(
                Position.startOf(file), null, "the file is not UTF-8; save it in that encoding"));
      } catch (IOException e) {
        problems.add(new Problem(Position.startOf(file), null, Failures.describe(e)));
      }
    }
    return routines;
  }

  /** Reads a file. One that names no package gets one, since Java cannot import from none. */
  public static Routine read(Path file) throws IOException {
    String text = Files.readString(file).replace("\uFEFF", "");
    String name = String.valueOf(file.getFileName()).replaceFirst("\\.java$", "");
    Matcher declared = PACKAGE.matcher(text);
    return declared.find()
        ? new Routine(file, declared.group(1) + "." + name, text)
        : new Routine(
            file, DEFAULT_PACKAGE + "." + name, "package " + DEFAULT_PACKAGE + "; " + text);
  }

  /** Whether jobs can name the class. */
  public boolean isPublic() {
    String simpleName = qualifiedName.substring(qualifiedName.lastIndexOf('.') + 1);
    return Pattern.compile("public\\s+(\\w+\\s+)+" + Pattern.quote(simpleName) + "\\b")
        .matcher(text)
        .find();
  }

  Position positionOf(int offset) {
    String before = text.substring(0, Math.max(0, Math.min(offset, text.length())));
    int line = 1 + (int) before.chars().filter(next -> next == '\n').count();
    return new Position(file, line, before.length() - before.lastIndexOf('\n'));
  }
}
