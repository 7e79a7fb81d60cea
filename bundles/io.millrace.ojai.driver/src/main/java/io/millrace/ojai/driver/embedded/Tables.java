package io.millrace.ojai.driver.embedded;

import java.util.SortedSet;

/** One state of a folder's tables. */
interface Tables {
  SortedSet<String> names();

  /** Throws {@link StoreNotFoundException} if there is none of that name. */
  Table table(String name);
}
