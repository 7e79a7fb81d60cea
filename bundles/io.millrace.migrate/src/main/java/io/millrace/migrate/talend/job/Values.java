package io.millrace.migrate.talend.job;

import io.millrace.api.expression.Reference;
import io.millrace.migrate.talend.item.Link;
import io.millrace.migrate.talend.item.Parameters;
import io.millrace.support.text.Template;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a node's Java into the values of settings. */
public final class Values {
  private static final Pattern GLOBAL =
      Pattern.compile("globalMap\\s*\\.\\s*get\\s*\\(\\s*\"([^\"]+)\"\\s*\\)");
  private static final Pattern WHOLE_GLOBAL =
      Pattern.compile("(?:\\(\\s*(?:String|Integer)\\s*\\)\\s*)?" + GLOBAL.pattern());
  private static final Pattern ABSOLUTE = Pattern.compile("(?s)([A-Za-z]:)?/.*");
  private static final Pattern DECLARED_VERSION = Pattern.compile("\\bjobVersion\\s*=(?!=)");
  private static final Set<String> COUNTERS =
      Set.of("NB_LINE", "NB_LINE_REJECTED", "ERROR_MESSAGE");
  private static final Map<String, String> LOOP_COLUMNS =
      Map.of(
          "CURRENT_FILEPATH",
          "path",
          "CURRENT_FILE",
          "name",
          "CURRENT_FILEDIRECTORY",
          "directory",
          "CURRENT_VALUE",
          "value");

  private final Step step;
  private final Parameters parameters;

  Values(Step step) {
    this.step = step;
    parameters = step.node().parameters();
  }

  /** A setting as text with macros, or null if it is blank or the empty string. */
  public @Nullable String text(String... names) {
    String text = of(parameters.get(names));
    return text.isEmpty() ? null : text;
  }

  /** The same, but null also where it is what the new component does anyway. */
  public @Nullable String textUnless(String usual, String... names) {
    String text = text(names);
    return usual.equalsIgnoreCase(text) ? null : text;
  }

  /** A setting that the new component cannot do without. */
  public String needed(String... names) {
    return require(text(names), names[0]);
  }

  private String require(@Nullable String text, String name) {
    if (text == null) {
      step.todo("its setting " + name + " is empty in Talend");
    } else if (text.matches("\\$\\{\\w+}")) {
      step.job().contexts().need(text.substring(2, text.length() - 1));
    }
    return text == null ? "" : text;
  }

  /** A count that means nothing unless it is above 0. */
  public @Nullable String count(String name) {
    String text = text(name);
    return text == null || text.matches("0|-\\d+") ? null : text;
  }

  /** A separator, with escapes for what cannot be seen. */
  public @Nullable String separator(String... names) {
    String literal = Java.constant(parameters.get(names));
    return literal == null
        ? text(names)
        : Template.escape(
            literal
                .replace("\\", "\\\\")
                .replace("\t", "\\t")
                .replace("\n", "\\n")
                .replace("\r", "\\r"));
  }

  public String path(String... names) {
    String path = pathOf(parameters.get(names));
    return require(path.isEmpty() ? null : path, names[0]);
  }

  /** A path, with a parameter in place of a folder of the author's machine. */
  public String pathOf(String code) {
    String java = rewrite(code);
    String whole = Java.constant(java);
    StringBuilder path = new StringBuilder();
    List<String> operands = whole == null ? Java.operands(java) : List.of(Java.quote(whole));
    for (String operand : java.isEmpty() ? List.<String>of() : operands) {
      String literal = Java.literal(operand);
      String macro = macro(operand);
      if (literal != null) {
        String slashed = literal.replace('\\', '/');
        path.append(
            path.isEmpty() && ABSOLUTE.matcher(slashed).matches()
                ? inFolder(slashed, operands.size() == 1)
                : Template.escape(slashed));
      } else if (macro == null && !anyText(operands)) {
        return "${java:" + Java.withoutComments(java) + "}";
      } else {
        path.append(macro == null ? "${java:" + operand + "}" : macro);
      }
    }
    return path.toString();
  }

  /** A path as Java, with the same parameter. */
  public String pathAsJava(String name) {
    String literal = Java.constant(parameters.get(name));
    Matcher path =
        Pattern.compile("(?s)\\$\\{(\\w+)}(.*)").matcher(literal == null ? "" : path(name));
    return path.matches()
        ? "context." + path.group(1) + " + " + Java.quote(path.group(2))
        : java(parameters.get(name));
  }

  /**
   * The macro for a password, which is never read unless it plainly names a parameter.
   *
   * @param user the setting that names whose it is
   * @param name starts the name of its environment variable
   */
  public @Nullable String password(
      Parameters owner, String user, String name, String server, String... settings) {
    String stored = owner.get(settings).strip();
    if (stored.matches("|\"\"")) {
      return null;
    }
    // Talend encrypts even a parameter's name, but names a connection's parameters alike.
    String parameter =
        stored.startsWith("context.")
            ? stored
            : owner.get(user).strip().replaceFirst("(Login|User(?i:name)?)$", "Password");
    parameter = parameter.startsWith("context.") ? parameter.substring("context.".length()) : "";
    if (step.job().contexts().secrets().contains(parameter)
        && (stored.startsWith("context.") || parameter.endsWith("Password"))) {

      return "${" + parameter + "}";
    }
    return step.runs()
        ? step.job()
            .shared()
            .secrets()
            .macro(name + " password", "the password of " + of(owner.get(user)) + " for " + server)
        : "${env:PASSWORD}";
  }

  private String inFolder(String path, boolean whole) {
    boolean folder =
        whole
            && !path.matches("(?s).*(\\.[^/]*|/)")
            && !step.node().type().matches(".*(Input|Output).*");
    int cut = folder ? path.length() : path.lastIndexOf('/');
    return cut == 0
        ? Template.escape(path)
        : "${"
            + step.job().shared().folder(path.substring(0, cut))
            + "}"
            + Template.escape(path.substring(cut));
  }

  /** Any expression as text with macros, which are plain ones where that gives the same. */
  public String of(String code) {
    String java = rewrite(code);
    String literal = Java.literal(code);
    if (literal != null || java.matches("|-?\\d+(\\.\\d+)?|true|false")) {
      return Template.escape(literal == null ? java : literal);
    }
    List<String> operands = Java.operands(java);
    StringBuilder text = new StringBuilder();
    for (String operand : operands) {
      String part = Java.literal(operand);
      part = part == null ? macro(operand) : Template.escape(part);
      if (part == null
          || (operands.size() > 1 && !anyText(operands))
          || (text.toString().endsWith("$") && part.matches("(?s)\\$?\\{.*"))) {
        return "${java:" + Java.withoutComments(java) + "}";
      }
      text.append(part);
    }
    return text.toString();
  }

  /** Whether plus joins these as text, rather than adding the first two. */
  private boolean anyText(List<String> operands) {
    return operands.stream()
        .limit(2)
        .anyMatch(
            operand ->
                operand.matches("(?s)\".*|\\(*String\\).*")
                    || step.job().contexts().isText(operand.replaceFirst("^context\\.", "")));
  }

  /** SQL that Java builds stays Java's, since only that pastes values in as Talend did. */
  public String sql(String name) {
    String java = rewrite(parameters.get(name));
    String sql = Java.constant(java);
    if (sql == null) {
      return require(java.isEmpty() ? null : "${java:" + Java.withEscapedLines(java) + "}", name);
    }
    return require(sql.isBlank() ? null : Template.escape(Java.tidy(sql)), name);
  }

  private @Nullable String macro(String operand) {
    String bare = Java.unwrap(operand);
    Reference reference = Java.reference(bare);
    if (reference != null && reference.variable().equals("context")) {
      return step.job().contexts().suitsMacro(reference.member())
          ? "${" + reference.member() + "}"
          : null;
    }
    Matcher global = WHOLE_GLOBAL.matcher(bare);
    if (global.matches()) {
      for (Step loop : step.loops()) {
        String column = LOOP_COLUMNS.get(global.group(1).replace(loop.node().name() + "_", ""));
        if (column != null && loop.node().type().matches("tFileList|tForeach|tHDFSList")) {
          return "${" + loop.id() + "." + column + "}";
        }
      }
    }
    return null;
  }

  /** An expression or statements for the new job, in which the input is called row. */
  public String java(String code) {
    return Template.escape(rewrite(code));
  }

  public String statements(String name) {
    String code = Java.tidy(parameters.get(name));
    if (Java.withoutComments(code).contains("System.setErr")) {
      step.remark("it redirects System.err, but the job's errors stay on standard error");
    }
    return Template.escape(Java.withoutComments(code).isEmpty() ? code : translate(code));
  }

  private String rewrite(String code) {
    return translate(Java.expression(code));
  }

  private String translate(String code) {
    String java = withVersion(globals(step.rows().rename(code)));
    Reference.findAll(java).stream()
        .filter(reference -> reference.variable().equals("context"))
        .forEach(reference -> step.job().contexts().read(reference.member()));
    return java;
  }

  /** A job has no version here, so Talend's {@code jobVersion} stays what it was at the import. */
  private String withVersion(String code) {
    return !code.contains("jobVersion") || DECLARED_VERSION.matcher(code).find()
        ? code
        : Java.replaceWord(code, "jobVersion", Java.quote(step.job().item().version()));
  }

  /** Sees to it that globalMap has each value of a component that the code asks for. */
  private String globals(String code) {
    String live = Java.withoutComments(code);
    return GLOBAL
        .matcher(code)
        .replaceAll(
            call ->
                Matcher.quoteReplacement(
                    live.contains(call.group())
                        ? global(call.group(1), call.group())
                        : call.group()));
  }

  private String global(String key, String call) {
    for (Step owner : step.job().steps()) {
      String prefix = owner.node().name() + "_";
      for (Link link : owner.links()) {
        if (owner.node().type().equals("tFlowToIterate") && key.startsWith(link.label() + ".")) {
          owner.alias(link.label());
        }
      }
      if (key.startsWith(prefix) && key.substring(prefix.length()).matches("[A-Z][A-Z_]*")) {
        String name = key.substring(prefix.length());
        String other = step.job().families().published(owner.node(), name);
        if (other == null && !COUNTERS.contains(name)) {
          step.todo("its Java reads " + key + " from globalMap, which Millrace does not put there");
        } else if (other != null && other.startsWith("=")) {
          return "((Object) ("
              + Java.withEscapedLines(Java.tidy(owner.node().parameters().get(other.substring(1))))
              + "))";
        }
        owner.alias(owner.node().name());
        return other == null ? call : call.replace(key, prefix + other);
      }
    }
    return call;
  }
}
