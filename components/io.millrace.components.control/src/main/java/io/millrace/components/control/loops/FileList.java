package io.millrace.components.control.loops;

import io.millrace.api.JobException;
import io.millrace.api.Output;
import io.millrace.api.Palette;
import io.millrace.api.Planner;
import io.millrace.api.RunContext;
import io.millrace.api.Source;
import io.millrace.api.Splits;
import io.millrace.api.data.BatchBuilder;
import io.millrace.api.data.Column;
import io.millrace.api.data.DataType;
import io.millrace.api.data.Schema;
import io.millrace.api.settings.Editor;
import io.millrace.api.settings.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.PatternSyntaxException;

/** Lists a folder, for a forEach. */
@Palette(
    name = "FileList",
    family = "File",
    help =
        "Gives a row for each file in a local folder. It has the path, name, stem, extension, directory, size, modified, and the iteration from 1.",
    aliases = {"tFileList", "ls", "directory"})
public final class FileList implements Source<FileList.Settings> {
  private static final Schema SCHEMA =
      Schema.of(
          Column.of("path", DataType.STRING).asRequired(),
          Column.of("name", DataType.STRING).asRequired(),
          Column.of("stem", DataType.STRING).asRequired(),
          Column.of("extension", DataType.STRING).asRequired(),
          Column.of("directory", DataType.STRING).asRequired(),
          Column.of("size", DataType.LONG).asRequired(),
          Column.of("modified", DataType.INSTANT).asRequired(),
          Column.of("iteration", DataType.INT).asRequired());

  /** What is listed. */
  public enum Entries {
    FILES,
    DIRECTORIES,
    BOTH
  }

  /** What the rows are sorted by. */
  public enum Order {
    PATH,
    NAME,
    SIZE,
    MODIFIED
  }

  public record Settings(
      @Setting(help = "The folder.", editor = Editor.PATH) String directory,
      @Setting(
              help =
                  "List only names that match one of these, such as *.csv. * is any text, and ? any character.")
          List<String> masks,
      @Setting(help = "Leave out names that match one of these.") List<String> exclude,
      @Setting(
              help = "Also list what is in subfolders. Links to folders are not followed.",
              defaultValue = "false")
          boolean recursive,
      @Setting(help = "What to list.", defaultValue = "files") Entries entries,
      @Setting(help = "What to sort by. Ties go by path.", defaultValue = "path") Order orderBy,
      @Setting(help = "Sort from last to first.", defaultValue = "false") boolean descending,
      @Setting(
              help = "Read masks and exclude as regular expressions.",
              defaultValue = "false",
              advanced = true)
          boolean regex,
      @Setting(
              help = "Tell capitals from small letters in masks and exclude.",
              defaultValue = "true",
              advanced = true)
          boolean caseSensitive,
      @Setting(
              help = "Also list names that start with a dot.",
              defaultValue = "false",
              advanced = true)
          boolean hidden) {}

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }

  @Override
  public void plan(Settings settings, Planner planner) {
    planner.output(Output.MAIN, SCHEMA);
    planner.globalKey("*_CURRENT_FILEPATH", "path");
    planner.globalKey("*_CURRENT_FILE", "name");
    planner.globalKey("*_CURRENT_FILEEXTENSION", "extension");
    planner.globalKey("*_CURRENT_FILEDIRECTORY", "directory");
    planner.globalKey("*_NB_FILE", "iteration");
    planner.globalKey("*_NB_FILE", "NB_LINE");
    planner.sequential();
    if (settings.directory().isEmpty()) {
      planner.problem("the folder's path is empty; write . for the working directory", "directory");
    }
    checkMasks(settings.masks(), "masks", settings, planner);
    checkMasks(settings.exclude(), "exclude", settings, planner);
  }

  private static void checkMasks(
      List<String> masks, String key, Settings settings, Planner planner) {
    for (int index = 0; index < masks.size(); index++) {
      try {
        Listing.pattern(masks.get(index), settings);
      } catch (PatternSyntaxException e) {
        planner.problem("this is not a regular expression: " + e.getDescription(), key, index);
      }
      if (!settings.regex() && masks.get(index).contains("/")) {
        planner.problem("a mask is for names; 'recursive' lists subfolders", key, index);
      }
    }
  }

  @Override
  public Rows open(Settings settings, RunContext context) throws IOException {
    Path folder = context.path(settings.directory()).normalize();
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new JobException(settings.directory() + " is not a folder");
    }
    boolean exists = Files.exists(folder);
    List<Listing.Entry> found = exists ? new Listing(settings).of(folder) : List.of();
    if (found.isEmpty() && !context.allowEmpty()) {
      String masks =
          settings.masks().isEmpty()
              ? ""
              : " that matches " + String.join(" or ", settings.masks());
      throw new JobException(
          settings.directory()
              + (exists ? " holds nothing" + masks : " does not exist")
              + "; set allowEmpty: true if that is no fault");
    }
    return Rows.of(SCHEMA, Splits.of(List.of(output -> emit(found, output))));
  }

  private static void emit(List<Listing.Entry> found, Output output) {
    BatchBuilder rows = new BatchBuilder(SCHEMA);
    int iteration = 0;
    for (Listing.Entry entry : found) {
      String name = entry.name();
      int dot = name.lastIndexOf('.');
      rows.addRow(
          entry.path().toString(),
          name,
          dot > 0 ? name.substring(0, dot) : name,
          dot > 0 ? name.substring(dot + 1) : "",
          String.valueOf(entry.path().getParent()),
          entry.size(),
          entry.modified(),
          ++iteration);
      if (rows.isFull()) {
        output.emit(rows.build());
      }
    }
    output.emit(rows.build());
  }
}
