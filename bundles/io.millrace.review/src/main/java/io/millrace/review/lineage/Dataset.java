package io.millrace.review.lineage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.model.plan.Step;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a component reads or writes, named as OpenLineage does.
 *
 * @param namespace the server or file system; empty for what has no place outside the job
 */
public record Dataset(String component, String namespace, String name) {
  private static final Pattern URI =
      Pattern.compile("(?:jdbc:)?([\\w+]+)://(?:[^/@]*@)?([^/;?]*)([^;?]*).*", Pattern.DOTALL);

  /** Finds the place in a component's settings, by the keys that all components use for it. */
  static Dataset of(Step step, String type, BoundSettings settings) {
    String url = settings.firstText("connection.url", "api.url", "url");
    String table = settings.firstText("table");
    String path = settings.firstText("path", "outputDirectory", "directory");
    if (url == null && table == null && path == null) {
      return new Dataset(step.id(), "", type);
    }
    if (url == null && table == null) {
      Matcher uri = URI.matcher(requireNonNull(path));
      String file = settings.firstText("fileName");
      String ending = file == null ? "" : "/" + file;
      return uri.matches()
          ? new Dataset(step.id(), server(uri), path.substring(uri.end(2)) + ending)
          : new Dataset(step.id(), "file", path + ending);
    }
    Matcher uri = URI.matcher(requireNonNullElse(url, ""));
    String below = uri.matches() ? uri.group(3) : "";
    String namespace =
        uri.matches()
            ? server(uri)
            : url != null
                ? url.split("[;?]", 2)[0]
                : type.replaceFirst("(In|Out)put$", "").toLowerCase(Locale.ROOT);
    if (table == null && path != null) {
      String whole = below + "/" + path.split("\\?", 2)[0];
      return new Dataset(step.id(), namespace, whole.replaceAll("/+", "/"));
    }
    String sql = settings.firstText("query", "sql");
    String name =
        table == null
            ? "(" + (sql == null ? type : "SQL") + " of " + step.id() + ")"
            : Stream.of(below.replaceFirst("^/", ""), settings.firstText("schemaName"), table)
                .filter(part -> part != null && !part.isEmpty())
                .collect(Collectors.joining("."));
    return new Dataset(step.id(), namespace, name);
  }

  private static String server(Matcher uri) {
    return uri.group(1).replace("postgresql", "postgres") + "://" + uri.group(2);
  }

  /** How it is shown to people. */
  public String title() {
    String place = namespace.isEmpty() || namespace.equals("file") ? name : namespace + " " + name;
    return component + " (" + place + ")";
  }
}
