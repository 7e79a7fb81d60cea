package io.millrace.migrate.talend.family;

import io.millrace.migrate.Entries;
import io.millrace.migrate.talend.job.Flow;
import io.millrace.migrate.talend.job.Shapes;
import io.millrace.migrate.talend.job.Step;
import io.millrace.migrate.talend.job.Values;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Components that work on whole files. */
final class FileActions {
  private FileActions() {}

  static void register(Families families) {
    families.add(
        "tFileList",
        FileActions::list,
        "CURRENT_FILE",
        "CURRENT_FILEPATH",
        "CURRENT_FILEDIRECTORY",
        "CURRENT_FILEEXTENSION",
        "NB_FILE");
    families.add(
        "tFileExist",
        step -> step.action("FileExists").set("path", step.values().path("FILE_NAME")),
        "EXISTS",
        "FILENAME:=FILE_NAME");
    families.add(
        "tFileDelete",
        step -> {
          boolean either = step.is("FOLDER_FILE");
          boolean folder = step.is("FOLDER");
          step.action("FileDelete")
              .set("path", step.values().path(either ? "PATH" : folder ? "DIRECTORY" : "FILENAME"))
              .when(either || folder, "recursive");
        },
        "DELETE_PATH:=FILENAME");
    families.add(
        "tFileCopy",
        step -> {
          step.parameters().pass("FORCE_COPY_DELETE", "PRESERVE_LAST_MODIFIED_TIME");
          boolean folder = step.is("ENABLE_COPY_DIRECTORY");
          step.action("FileCopy")
              .set("source", step.values().path(folder ? "SOURCE_DERECTORY" : "FILENAME"))
              .set("destination", step.values().path("DESTINATION"))
              .set(
                  "name",
                  step.is("RENAME") && !folder ? step.values().needed("DESTINATION_RENAME") : null)
              .when(step.is("REMOVE_FILE") && !folder, "move")
              .when(step.is("REPLACE_FILE") || folder, "replace");
        },
        "SOURCE_FILEPATH:=FILENAME",
        "DESTINATION_DIRECTORY:=DESTINATION");
    families.add(
        "tFileTouch",
        step ->
            step.action("Java")
                .set(
                    "code",
                    """
        java.io.File file = new java.io.File(%s).getAbsoluteFile();
        file.getParentFile().mkdirs();
        file.createNewFile();
        file.setLastModified(System.currentTimeMillis());"""
                        .formatted(step.values().pathAsJava("FILENAME"))));
    registerArchivesAndFacts(families);
  }

  private static void registerArchivesAndFacts(Families families) {
    families.add("tFileArchive", FileActions::archive, "ARCHIVE_FILEPATH:=TARGET");
    families.add(
        "tFileUnarchive",
        step -> {
          step.parameters().pass("INTEGRITY");
          step.action("FileUnarchive")
              .set("source", step.values().path("ZIPFILE"))
              .set(
                  "destination",
                  step.values().path("DIRECTORY")
                      + (step.is("ROOTNAME")
                          ? "/${java:new java.io.File("
                              + step.values().pathAsJava("ZIPFILE")
                              + ").getName().replaceFirst(\"[.][^.]*$\", \"\")}"
                          : ""))
              .set("replace", true)
              .when(!step.parameters().is("EXTRACTPATH", true), "flatten");
        });
    families.add(
        "tCreateTemporaryFile",
        step -> {
          String suffix = step.values().text("SUFFIX");
          String prefix = step.values().text(step.is("USE_PREFIX") ? "PREFIX" : "TEMPLATE");
          step.action("TemporaryFile")
              .set("prefix", prefix == null ? null : prefix.replace("XXXX", ""))
              .set("suffix", suffix == null ? null : "." + suffix)
              .set("folder", step.is("USE_DEFAULT_DIR") ? null : step.values().path("DIRECTORY"))
              .when(!step.is("REMOVE"), "keep");
        },
        "FILEPATH");
    families.add(
        "tFileProperties",
        step -> {
          step.source("FileProperties")
              .set("path", step.values().path("FILENAME"))
              .set("checksum", step.is("MD5") ? "md5" : null);
          Shapes.give(
              step,
              new Flow(step.id(), List.of()),
              Map.of(
                  "abs_path",
                  "row.path",
                  "dirname",
                  "row.folder",
                  "basename",
                  "row.name",
                  "size",
                  "row.size",
                  "mode_string",
                  "row.access",
                  "mtime",
                  "row.modified.getTime()",
                  "mtime_string",
                  "row.modified.toString()",
                  "md5",
                  step.is("MD5") ? "row.checksum" : "null"));
        });
  }

  private static void list(Step step) {
    Values values = step.values();
    step.parameters().pass("FORMAT_FILEPATH_TO_SLASH", "ORDER_BY_NOTHING", "ORDER_ACTION_ASC");
    boolean globs = step.parameters().is("GLOBEXPRESSIONS", true);
    String mode = step.parameters().get("LIST_MODE");
    String excluded = step.is("IFEXCLUDE") ? values.text("EXCLUDEFILEMASK") : null;
    step.source("FileList")
        .set("directory", values.path("DIRECTORY"))
        .set(
            "masks",
            step.parameters().column("FILES", "FILEMASK").stream()
                .map(values::of)
                .filter(mask -> !mask.isEmpty())
                .toList())
        .set(
            "exclude",
            excluded == null
                ? null
                : excluded.contains("${") ? List.of(excluded) : List.of(excluded.split(",", -1)))
        .when(!globs, "regex")
        .when(step.is("INCLUDSUBDIR"), "recursive")
        .set("entries", mode.matches("DIRECTORIES|BOTH") ? mode.toLowerCase(Locale.ROOT) : null)
        .set("caseSensitive", step.parameters().get("CASE_SENSITIVE").equals("NO") ? false : null)
        .set(
            "orderBy",
            step.is("ORDER_BY_FILENAME")
                ? "name"
                : step.is("ORDER_BY_FILESIZE")
                    ? "size"
                    : step.is("ORDER_BY_MODIFIEDDATE") ? "modified" : null)
        .when(step.is("ORDER_ACTION_DESC"), "descending")
        .set("hidden", true)
        .when(!step.is("ERROR"), "allowEmpty");
  }

  private static void archive(Step step) {
    step.parameters().pass("USE_SYNC_FLUSH");
    String format = step.parameters().get("ARCHIVE_FORMAT");
    Entries keys = step.action("FileArchive");
    List<String> masks =
        step.parameters().is("ALL_FILES", true)
            ? List.of()
            : step.parameters().column("MASK", "FILEMASK").stream().map(step.values()::of).toList();
    boolean deep = step.is("SUB_DIRECTROY");
    keys.set(
            "source",
            format.equals("gzip")
                ? step.values().path("SOURCE_FILE")
                : step.values().path("SOURCE").replaceFirst("/$", "")
                    + (deep && masks.isEmpty() ? "" : (deep ? "/**/" : "/") + glob(masks)))
        .set("target", step.values().path("TARGET"))
        .set("format", format.isEmpty() ? "zip" : format.replace("tar.gz", "tarGz"))
        .when(step.is("OVERWRITE"), "replace");
  }

  /** One glob for what any of some masks matches, or for everything if there is none. */
  static String glob(List<String> masks) {
    return masks.isEmpty()
        ? "*"
        : masks.size() == 1 ? masks.get(0) : "{" + String.join(",", masks) + "}";
  }
}
