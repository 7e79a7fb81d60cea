package io.millrace.migrate.talend.job;

import io.millrace.migrate.talend.item.Item;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** What the jobs have taken from Talend's repository. */
public final class Usage {
  private final Set<List<String>> used = ConcurrentHashMap.newKeySet();

  /** Notes an item, by its ID, or a part of one. */
  public void add(String... key) {
    used.add(normal(key));
  }

  public boolean has(String... key) {
    return !key[0].isEmpty() && used.contains(normal(key));
  }

  private static List<String> normal(String... key) {
    return Stream.concat(Stream.of(Item.withoutProject(key[0])), Stream.of(key).skip(1)).toList();
  }
}
