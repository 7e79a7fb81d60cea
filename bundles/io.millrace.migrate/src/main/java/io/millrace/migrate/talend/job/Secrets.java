package io.millrace.migrate.talend.job;

import io.millrace.migrate.talend.secret.SecretText;
import io.millrace.support.text.Template;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The environment variables that stand for a project's secrets. */
public final class Secrets {
  /** A secret of such a name would quietly get the system's own value. */
  private static final Pattern OF_THE_SYSTEM =
      Pattern.compile(
          "|PWD|OLDPWD|USER|USERNAME|LOGNAME|HOME|PATH|SHELL|LANG|TERM|MAIL|HOST|HOSTNAME|OS|TE?MP|TZ");

  private final Names names = new Names();
  private final Map<List<String>, String> variables = new HashMap<>();
  private final Map<String, Set<String>> uses = new LinkedHashMap<>();

  /**
   * The macro for a secret whose value is not looked at.
   *
   * @param what tells the user which one it is
   */
  public String macro(String wanted, String what) {
    return "${env:" + variable(wanted, what, List.of("use", what)) + "}";
  }

  /** The variable for a secret that was spelt out. All places that had one value share it. */
  public String variable(String wanted, String value, String what) {
    return variable(wanted, what, List.of("value", value));
  }

  private String variable(String wanted, String what, List<String> key) {
    String variable = variables.computeIfAbsent(key, unused -> names.claim(name(wanted)));
    uses.computeIfAbsent(variable, unused -> new LinkedHashSet<>()).add(what);
    return variable;
  }

  private static String name(String wanted) {
    String name = Names.variable(wanted);
    return OF_THE_SYSTEM.matcher(name).matches() ? Names.variable("secret " + wanted) : name;
  }

  /** A text as a setting, with a macro for each secret that it spells out. */
  public String inText(String text, String owner) {
    return SecretText.replace(
        Template.escape(text),
        (word, value) ->
            "${env:" + variable(owner + " " + word, value, "the " + word + " in " + owner) + "}");
  }

  /** What each variable is for. */
  public Map<String, Set<String>> uses() {
    return uses;
  }
}
