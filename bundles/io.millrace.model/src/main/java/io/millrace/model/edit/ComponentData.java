package io.millrace.model.edit;

import io.millrace.api.Link;
import io.millrace.model.catalogue.Catalogue;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.catalogue.Shape;
import io.millrace.model.job.Wire;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Changes the links and names in one component's plain data. */
final class ComponentData {
  /** The setting of a lookup that gives it another name in expressions. */
  private static final String ALIAS = "as";

  private final Map<String, @Nullable Object> keys;
  private final @Nullable ComponentType type;
  private final @Nullable String lookupsKey;

  ComponentData(Map<String, @Nullable Object> keys, Catalogue catalogue) {
    this.keys = keys;
    type = keys.get("type") instanceof String name ? catalogue.find(name) : null;
    lookupsKey = type == null ? Wire.Type.LOOKUP.key() : type.lookupsKey();
  }

  void addWire(Wire.Type kind, Link source) {
    if (kind == Wire.Type.LOOKUP) {
      if (lookupsKey == null) {
        throw new IllegalArgumentException(type + " takes no lookups");
      }
      if (lookups().keySet().stream().noneMatch(link -> Link.parse(link).equals(source))) {
        KeyPaths.set(keys, List.of(lookupsKey, source.toString()), new LinkedHashMap<>());
      }
      return;
    }
    List<@Nullable Object> sources = Data.items(keys.get(kind.key()));
    if (sources.isEmpty() || kind == Wire.Type.FOR_EACH) {
      keys.put(kind.key(), source.toString());
    } else if (sources.stream().noneMatch(link -> linkOf(link).equals(source))) {
      sources.add(source.toString());
      keys.put(kind.key(), sources);
    }
  }

  void removeWires(BiPredicate<Wire.Type, Link> unwanted) {
    for (Wire.Type kind : Wire.Type.values()) {
      if (kind == Wire.Type.LOOKUP) {
        if (lookups().keySet().removeIf(link -> unwanted.test(kind, Link.parse(link)))
            && lookups().isEmpty()) {
          keys.remove(lookupsKey);
        }
        continue;
      }
      List<@Nullable Object> sources = Data.items(keys.get(kind.key()));
      if (sources.removeIf(link -> unwanted.test(kind, linkOf(link)))) {
        if (sources.isEmpty()) {
          keys.remove(kind.key());
        } else {
          keys.put(kind.key(), sources.size() == 1 ? sources.get(0) : sources);
        }
      }
    }
  }

  /** Follows another component's change of ID. */
  void rename(String id, String newId) {
    boolean variable = false;
    for (String link : List.copyOf(lookups().keySet())) {
      if (Link.parse(link).component().equals(id)) {
        boolean named = Data.mapAt(lookups(), link).get(ALIAS) != null;
        if (!named && newId.contains("-") && lookupsTakeAlias()) {
          // Java could not spell the new ID, so expressions go on with the old one.
          KeyPaths.set(lookups(), List.of(link, ALIAS), id);
          named = true;
        }
        variable |= !named;
        Data.rename(lookups(), link, newId + link.substring(id.length()));
      }
    }
    Renaming renaming = new Renaming(id, newId, variable);
    keys.replaceAll(
        (key, value) ->
            switch (key) {
              case "type", "label", "active", "alias" -> value;
              case "rowNames" -> renaming.inValue(value, new Shape.Lone(String.class), true);
              case "from", "after", "onError", "forEach" -> renaming.inLinks(value);
              case "when" -> new Renaming(id, newId, false).inValue(value, new Shape.Code(), false);
              default ->
                  renaming.inSetting(value, type == null ? null : type.settings().setting(key));
            });
  }

  private boolean lookupsTakeAlias() {
    SettingInfo setting =
        type == null || lookupsKey == null ? null : type.settings().setting(lookupsKey);
    return setting != null
        && setting.shape().innermost() instanceof Shape.Nested lookup
        && lookup.type().setting(ALIAS) != null;
  }

  private Map<String, @Nullable Object> lookups() {
    return lookupsKey == null ? new LinkedHashMap<>() : Data.mapAt(keys, lookupsKey);
  }

  private static Link linkOf(@Nullable Object text) {
    return Link.parse(String.valueOf(text));
  }
}
