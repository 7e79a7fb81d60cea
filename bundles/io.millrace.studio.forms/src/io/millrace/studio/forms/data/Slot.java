package io.millrace.studio.forms.data;

import static java.util.Objects.requireNonNull;

import io.millrace.api.settings.ErrorSettings;
import io.millrace.model.catalogue.RecordType;
import io.millrace.model.catalogue.SettingInfo;
import io.millrace.model.catalogue.Shape;
import io.millrace.model.job.JobComponent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The place of one value in a {@link Draft}, whether or not the text has it yet. */
public final class Slot {
  private enum Presence {
    /** A setting, which is left out of the text when it is null or empty. */
    SETTING,
    /** A setting that means something even when it is empty. */
    SWITCH,
    /** An item of a list, or an entry of a map whose keys the user chooses. */
    ENTRY
  }

  private final Draft draft;
  private final @Nullable Slot parent;
  private final Object step;
  private final List<String> order;
  private final @Nullable String shorthand;
  private final Presence presence;

  private Slot(
      Draft draft,
      @Nullable Slot parent,
      Object step,
      List<String> order,
      @Nullable String shorthand,
      Presence presence) {
    this.draft = draft;
    this.parent = parent;
    this.step = step;
    this.order = order;
    this.shorthand = shorthand;
    this.presence = presence;
  }

  public static Slot root(Draft draft) {
    return new Slot(draft, null, "", List.of(), null, Presence.SWITCH);
  }

  /** A key of this map. When it is new, it goes where {@code order} has it among the others. */
  public Slot key(String key, List<String> order) {
    return key(key, order, null);
  }

  /** Likewise, where a lone value in place of the map stands for its key {@code shorthand}. */
  public Slot key(String key, List<String> order, @Nullable String shorthand) {
    return new Slot(draft, this, key, order, shorthand, Presence.SETTING);
  }

  /** A setting of the record that stands here. */
  public Slot setting(RecordType type, String key) {
    SettingInfo setting = requireNonNull(type.setting(key), key);
    SettingInfo lone = type.shorthand();
    List<String> keys = new ArrayList<>(isComponent() ? JobComponent.KEYS : List.of());
    keys.addAll(type.keys());
    return new Slot(
        draft,
        this,
        key,
        type.javaType() == ErrorSettings.class ? List.of() : keys,
        lone == null ? null : lone.key(),
        setting.nullable() && setting.shape() instanceof Shape.Nested
            ? Presence.SWITCH
            : Presence.SETTING);
  }

  /** An entry of this map by its name, or an item of this list by its index. */
  public Slot entry(Object nameOrIndex) {
    return new Slot(draft, this, nameOrIndex, List.of(), null, Presence.ENTRY);
  }

  public Draft draft() {
    return draft;
  }

  public Slot parent() {
    return requireNonNull(parent);
  }

  public String name() {
    return step.toString();
  }

  public @Nullable Object data() {
    if (parent == null) {
      return draft.content();
    }
    Object outer = parent.data();
    if (step instanceof Integer index) {
      List<@Nullable Object> items = Plain.items(outer);
      return index < items.size() ? items.get(index) : null;
    }
    if (outer instanceof Map<?, ?> map) {
      return map.get(step);
    }
    return step.equals(shorthand) ? outer : null;
  }

  public String text() {
    return Plain.text(data());
  }

  /** The names of the entries of the map that stands here. */
  public List<String> names() {
    return List.copyOf(Plain.map(data()).keySet());
  }

  /** The keys and indexes that lead here, in a text that spells everything out. */
  public List<Object> path() {
    List<Object> path = parent == null ? new ArrayList<>() : parent.path();
    if (parent != null) {
      path.add(step);
    }
    return path;
  }

  /** Whether a problem lies at or within this value. */
  public boolean has(Finding finding) {
    boolean lone =
        parent != null
            && (step.equals(shorthand) || step.equals(0))
            && parent.data() instanceof String;
    return lone ? parent().has(finding) : finding.isWithin(path());
  }

  public List<String> problems() {
    return draft.findings().stream().filter(this::has).map(Finding::message).distinct().toList();
  }

  /** The problems of this value as a whole, without those of what it holds. */
  public List<String> ownProblems() {
    List<Object> path = path();
    return draft.findings().stream()
        .filter(finding -> finding.path().equals(path))
        .map(Finding::message)
        .toList();
  }

  /** Changes the value, and returns whether that was possible. Null unsets a setting. */
  public boolean set(@Nullable Object value) {
    if (parent == null) {
      return draft.change(Plain.map(value));
    }
    if (parent.isGone()) {
      return true; // What was being edited has been deleted meanwhile, and must not come back.
    }
    if (presence == Presence.SETTING
        ? Plain.isEmpty(value)
        : presence == Presence.SWITCH && value == null) {
      return remove();
    }
    if (!(step instanceof Integer index)) {
      return setSiblings(placed(siblings(), value));
    }
    Object outer = parent.data();
    if (index == 0 && outer instanceof String && value instanceof String) {
      return parent.set(value);
    }
    List<@Nullable Object> items = new ArrayList<>(Plain.items(outer));
    while (items.size() <= index) {
      items.add(null);
    }
    items.set(index, value);
    return parent.set(items);
  }

  /** Takes this key out of its map. */
  public boolean remove() {
    Map<String, @Nullable Object> siblings = siblings();
    if (!siblings.containsKey(name())) {
      return true;
    }
    siblings.remove(name());
    return setSiblings(siblings);
  }

  /** Gives this entry another name in its place, unless that is empty or taken. */
  public boolean rename(String name) {
    if (name.isEmpty() || (!name.equals(step) && parent().names().contains(name))) {
      return false;
    }
    return parent().set(Plain.rekeyed(parent().data(), key -> key.equals(step) ? name : key));
  }

  private boolean isComponent() {
    return parent != null && parent.path().equals(List.of(JobDraft.COMPONENTS));
  }

  private boolean isGone() {
    return presence == Presence.ENTRY
        && step instanceof String
        && !Plain.map(parent().data()).containsKey(step);
  }

  private Map<String, @Nullable Object> siblings() {
    Object outer = parent().data();
    Map<String, @Nullable Object> siblings = new LinkedHashMap<>(Plain.map(outer));
    if (shorthand != null && outer != null && !(outer instanceof Map<?, ?>)) {
      siblings.put(shorthand, outer);
    }
    return siblings;
  }

  private boolean setSiblings(Map<String, @Nullable Object> siblings) {
    boolean spelledOut = Plain.map(parent().data()).keySet().equals(siblings.keySet());
    boolean lone =
        siblings.size() == 1 && shorthand != null && siblings.get(shorthand) instanceof String;
    return parent().set(lone && !spelledOut ? siblings.get(shorthand) : siblings);
  }

  private Map<String, @Nullable Object> placed(
      Map<String, @Nullable Object> siblings, @Nullable Object value) {
    if (siblings.containsKey(name()) || !order.contains(name())) {
      siblings.put(name(), value);
      return siblings;
    }
    List<String> keys = new ArrayList<>(siblings.keySet());
    int place = 0;
    for (String earlier : order.subList(0, order.indexOf(name()))) {
      place = Math.max(place, keys.indexOf(earlier) + 1);
    }
    siblings.put(name(), value);
    keys.subList(place, keys.size()).forEach(key -> siblings.put(key, siblings.remove(key)));
    return siblings;
  }
}
