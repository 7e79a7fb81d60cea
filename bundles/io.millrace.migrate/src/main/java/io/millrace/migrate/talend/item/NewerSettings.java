package io.millrace.migrate.talend.item;

import io.millrace.migrate.Untranslatable;
import io.millrace.support.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * From Talend 7 on, tJDBC components keep their settings as JSON. This gives them the old names.
 */
final class NewerSettings {
  private static final Map<String, String> PATHS =
      Map.ofEntries(
          Map.entry("URL", "connection.jdbcUrl"),
          Map.entry("DRIVER_CLASS", "connection.driverClass"),
          Map.entry("USER", "connection.userPassword.userId"),
          Map.entry("PASS", "connection.userPassword.password"),
          Map.entry("CONNECTION", "referencedComponent.componentInstanceId"),
          Map.entry("TABLE", "tableSelection.tablename"),
          Map.entry("QUERY", "sql"),
          Map.entry("DATA_ACTION", "dataAction"),
          Map.entry("DIE_ON_ERROR", "dieOnError"),
          Map.entry("AUTO_COMMIT", "autocommit"),
          Map.entry("CLOSE", "closeConnection"),
          Map.entry("TRIM_ALL_COLUMN", "trimStringOrCharColumns"),
          Map.entry("CLEAR_DATA", "clearDataInTable"),
          Map.entry("USE_SHARED_CONNECTION", "shareConnection"),
          Map.entry("JSON_FIELD_OPTIONS", "enableFieldOptions"),
          Map.entry("JSON_PREPARED_STATEMENT", "usePreparedStatement"));

  private NewerSettings() {}

  /** Gives a node the settings that its JSON holds. */
  static Element spellOut(Element node) {
    String json =
        node.get("componentName").startsWith("tJDBC") ? new Parameters(node).get("PROPERTIES") : "";
    if (!json.startsWith("{")) {
      return node;
    }
    List<Element> children = new ArrayList<>();
    read(json).forEach((name, value) -> children.add(Parameters.setting(name, value)));
    node.children().stream()
        .filter(child -> !child.get("name").equals("PROPERTIES"))
        .forEach(children::add);
    return node.withChildren(children);
  }

  private static Map<String, String> read(String json) {
    Object root;
    try {
      root = Json.parse(json);
    } catch (IllegalArgumentException e) {
      throw new Untranslatable("the settings of a JDBC component are damaged");
    }
    Map<String, String> settings = new TreeMap<>();
    PATHS.forEach((name, path) -> settings.put(name, stored(root, path)));
    settings.put(
        "USE_EXISTING_CONNECTION",
        String.valueOf(
            stored(root, "referencedComponent.referenceType").equals("COMPONENT_INSTANCE")));
    settings.put("TABLE_ACTION", "true".equals(settings.remove("CLEAR_DATA")) ? "CLEAR" : "");
    return settings;
  }

  /** A choice is an object with a name, and a switch may be one with a value. */
  private static String stored(@Nullable Object root, String path) {
    Object at = root;
    for (String key : (path + ".storedValue").split("\\.", -1)) {
      at = at instanceof Map<?, ?> object ? object.get(key) : null;
    }
    return Objects.toString(
        at instanceof Map<?, ?> object
            ? object.get(object.containsKey("name") ? "name" : "value")
            : at,
        "");
  }
}
