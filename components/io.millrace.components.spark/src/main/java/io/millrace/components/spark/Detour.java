package io.millrace.components.spark;

import java.util.Map;

/**
 * Replaces the rows of one folder, a table's or a partition's, in one step. The table is pointed at
 * the work table's folder. Its own is then rewritten through an external twin, and it is pointed
 * back, so it keeps its place, grants and properties.
 */
final class Detour implements Commit {
  private final Slice target;
  private final Slice work;
  private final Slice twin;
  private final WorkNames names;
  private boolean diverted;

  Detour(Slice target, WorkNames names) {
    this.target = target;
    this.names = names;
    work = target.in(names.work());
    twin = target.in(names.twin());
  }

  @Override
  public Map<String, String> prepare() {
    return Map.of();
  }

  @Override
  public void run(Map<String, String> facts) {
    twin.createLike(target, true);
    target.pointAt(work.folder());
    diverted = true;
    leadBack();
    Catalog.drop(twin.session(), twin.table());
  }

  @Override
  public boolean settle(Map<String, String> facts) {
    if (twin.exists() && target.exists() && target.folder().equals(work.folder())) {
      diverted = true;
      leadBack();
    }
    Catalog.drop(twin.session(), twin.table());
    return diverted;
  }

  /** It also takes along what others have written to the table meanwhile. */
  private void leadBack() {
    Copy copy = new Copy(twin, names);
    if (twin.session().isConnect()) {
      copy.replaceAll();
    } else { // An overwrite deletes the folder itself, and with it its permissions and quotas.
      new Folder(twin.session(), twin.folder()).empty();
      copy.add();
    }
    copy.requireWhole();
    target.pointAt(twin.folder());
  }
}
