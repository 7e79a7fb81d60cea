package io.millrace.runtime.state;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The counters of a run's components, and of those of its child jobs. Any thread may use it. */
final class Tallies {
  /** Replaced, never changed, since a progress report may be reading it. */
  private volatile Map<String, Tally> byComponent;

  Tallies(Map<String, Tally> byComponent) {
    this.byComponent = byComponent;
  }

  Map<String, Tally> all() {
    return byComponent;
  }

  /** Adds what another run counted. A new name goes behind the component that it starts with. */
  @SuppressWarnings("ReferenceEquality") // An iteration shares the tallies outside its loop.
  synchronized void add(String prefix, Tallies other) {
    for (Map.Entry<String, Tally> entry : other.all().entrySet()) {
      Tally own = find(prefix + entry.getKey(), entry.getValue().type());
      if (own != entry.getValue()) {
        own.add(entry.getValue());
      }
    }
  }

  synchronized Tally find(String name, String type) {
    if (!byComponent.containsKey(name)) {
      insert(name, new Tally(type));
    }
    return requireNonNull(byComponent.get(name));
  }

  private void insert(String name, Tally tally) {
    String caller = name.substring(0, name.indexOf('/') + 1);
    List<Map.Entry<String, Tally>> entries = new ArrayList<>(byComponent.entrySet());
    int place = entries.size();
    while (place > 0 && !(entries.get(place - 1).getKey() + "/").startsWith(caller)) {
      place--;
    }
    entries.add(place, Map.entry(name, tally));
    Map<String, Tally> longer = new LinkedHashMap<>();
    for (Map.Entry<String, Tally> entry : entries) {
      longer.put(entry.getKey(), entry.getValue());
    }
    byComponent = longer;
  }
}
