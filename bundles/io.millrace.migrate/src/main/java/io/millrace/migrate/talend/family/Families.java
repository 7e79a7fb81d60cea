package io.millrace.migrate.talend.family;

import io.millrace.migrate.Untranslatable;
import io.millrace.migrate.talend.item.Node;
import io.millrace.migrate.talend.job.Step;
import io.millrace.migrate.talend.job.Translators;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the mapping for each of Talend's components. */
public final class Families implements Translators {
  /** Check boxes that change how Talend works, draws or logs, but never what comes of it. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "START|STARTABLE|SUBTREE_START|END_OF_FLOW|INFORMATION|DUMMY|SHOW_\\w+|UPDATE_COMPONENTS|CREATE|CREATEDIR|CREATE_DIRECTORY|MKDIR"
              + "|PARALLELIZE\\w*|FLUSHONROW|ROW_MODE|USE_BATCH\\w*|EXTENDINSERT|ENABLE_STREAM|USE_CURSOR|ENABLE_DEBUG_MODE|DEBUG"
              + "|PRINT_OPERATIONS|PRINT_PARAMETER|PRINTOUT|PRINT_CONTENT_WITH_LOG4J|LOG_MESSAGES|SUPPRESS_WARN|CHECK_DATE"
              + "|CHANGE_HASH_AND_EQUALS_FOR_BIGDECIMAL|IS_VIRTUAL_COMPONENT|REPOSITORY_ALLOW_AUTO_SWITCH|DIE_ON_ERROR|DIEONERROR|FAILON");

  private final Map<Pattern, Consumer<Step>> mappings = new LinkedHashMap<>();
  private final Map<Pattern, Map<String, String>> values = new LinkedHashMap<>();

  public Families() {
    // A name that several patterns match goes to the first, and the databases' are the widest.
    TextFiles.register(this);
    NestedFiles.register(this);
    NestedWriters.register(this);
    Extractors.register(this);
    MixedFiles.register(this);
    FileActions.register(this);
    Snippets.register(this);
    WholeFiles.register(this);
    Mapper.register(this);
    Lookups.register(this);
    RowChanges.register(this);
    Sources.register(this);
    Code.register(this);
    Control.register(this);
    ChildJobs.register(this);
    Logs.register(this);
    Services.register(this);
    Transfers.register(this);
    Hadoop.register(this);
    Statements.register(this);
    Databases.register(this);
  }

  /**
   * Adds a family.
   *
   * @param types a regular expression for the components' names
   * @param published its keys in globalMap, each as KEY, TALEND:OURS or KEY:=SETTING
   */
  void add(String types, Consumer<Step> mapping, String... published) {
    Pattern pattern = Pattern.compile(types);
    mappings.put(pattern, mapping);
    values.put(
        pattern,
        Stream.of(published)
            .collect(
                Collectors.toMap(
                    key -> key.replaceFirst(":.*", ""), key -> key.replaceFirst(".*:", ""))));
  }

  private static <T> Optional<T> find(Map<Pattern, T> table, Node node) {
    return table.entrySet().stream()
        .filter(entry -> entry.getKey().matcher(node.type()).matches())
        .map(Map.Entry::getValue)
        .findFirst();
  }

  @Override
  public void translate(Step step) {
    find(mappings, step.node())
        .orElseThrow(
            () ->
                new Untranslatable(
                    step.node().type().matches("[a-z][A-Z].*")
                        ? "Millrace has no such component; put another in its place"
                        : "this joblet is not among the items, or its links fit none of its ports; export it with the job"))
        .accept(step);
    step.parameters()
        .computedSwitches()
        .forEach(
            name ->
                step.todo("its option " + name + " is neither on nor off, and was taken as off"));
    step.parameters().unreadSwitches().stream()
        .filter(name -> !HARMLESS.matcher(name).matches())
        .forEach(name -> step.todo("its option " + name + " has no counterpart"));
  }

  @Override
  public @Nullable String published(Node node, String name) {
    return find(values, node).map(keys -> keys.get(name)).orElse(null);
  }
}
