package io.millrace.support.hadoop.files;

import static java.util.Objects.requireNonNull;

import io.millrace.api.Claim;
import io.millrace.support.hadoop.Location;
import io.millrace.support.hadoop.files.StagingName.State;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/**
 * A hidden folder whose tree is to be merged into its parent's. Its {@link StagingName} lets a
 * later run's {@link Sweep} deal with what a killed one left.
 */
public final class StagingFolder {
  private final @Nullable Claim claim;
  private Location parent;
  private StagingName name;
  private @Nullable TreeMove move;
  private boolean swapBegun;

  StagingFolder(Location parent, StagingName name, @Nullable Claim claim) {
    this.parent = parent;
    this.name = name;
    this.claim = claim;
  }

  /** Creates one in an existing folder, and deals with those that killed runs left there. */
  public static StagingFolder create(Location parent, Consumer<String> notes) throws IOException {
    Claim claim = new Claim();
    StagingFolder folder =
        new StagingFolder(parent, new StagingName(claim.token(), State.FILLING), claim);
    try {
      folder.location().createFolder();
    } catch (IOException | RuntimeException e) {
      claim.close(); // Only the answer may have been lost.
      throw e;
    }
    Sweep.clear(parent, folder.location(), notes);
    return folder;
  }

  public Location location() {
    return parent.child(name.toString());
  }

  void become(State state) throws IOException {
    if (state != name.state()) {
      location().moveTo(parent.child(name.in(state).toString()), false);
      name = name.in(state);
    }
  }

  /**
   * Creates a folder below the parent, and becomes a staging folder in there with what it holds for
   * that. The next run that writes to a folder looks only there.
   */
  void enter(String relative, State state) throws IOException {
    Location outer = location();
    Location folder = parent.child(relative);
    Location unfinished = folder.child(name.in(State.FILLING).toString());
    (state == State.SEALED ? unfinished : folder).createFolder();
    parent = folder;
    name = name.in(state);
    try {
      outer.child(relative).moveTo(location(), false);
    } finally {
      outer.delete();
    }
    if (state == State.SEALED) {
      unfinished.delete();
    }
  }

  /** Whether the parent holds nothing else. */
  boolean isAlone() throws IOException {
    return parent.entries().size() == 1;
  }

  /** The parent's other staging folders whose commit has begun. */
  private List<Location> committing() throws IOException {
    List<Location> others = new ArrayList<>();
    for (FileStatus entry : parent.entries()) {
      StagingName other = StagingName.parse(entry.getPath().getName());
      if (other != null && other.state() != State.FILLING && !other.equals(name)) {
        others.add(parent.child(other.toString()));
      }
    }
    return others;
  }

  /** Refuses a folder that is missing only because another run is replacing it, or was. */
  void refuseUnfinishedSwap(String folder) throws IOException {
    for (Location other : committing()) {
      if (other.child(TreeMove.OLD).status() != null && other.child(folder).status() != null) {
        throw rival("replacing it", other, folder);
      }
    }
  }

  /**
   * Refuses files that another run is committing. Each run shows its state before it looks, so at
   * least one of two sees the other.
   */
  void refuseRivals(Collection<Location> targets) throws IOException {
    for (Location other : committing()) {
      for (Location target : targets) {
        String file = parent.path().toUri().relativize(target.path().toUri()).getPath();
        if (other.child(file).status() != null) {
          throw rival("committing " + file + ", so run the job again", other, file);
        }
      }
    }
  }

  private IOException rival(String doing, Location other, String relative) {
    return new IOException(
        String.format(
            "another run is %s; if that run has died, rename %s to %s",
            doing, other.child(relative), parent.child(relative)));
  }

  /** Puts one of its folders in the place of the parent's, and keeps that until it is deleted. */
  void swap(String folder) throws IOException {
    become(State.SWAPPING);
    swapBegun = true;
    try {
      parent.child(folder).moveTo(location().child(TreeMove.OLD), false);
    } catch (AccessControlException | AccessDeniedException refused) {
      swapBegun = false;
      throw refused;
    }
    if (!finishSwap(folder)) {
      throw new IOException("something else has just created it");
    }
  }

  /** Returns false if the name that was vacated is taken. */
  boolean finishSwap(String folder) throws IOException {
    Location staged = location().child(folder);
    Location target = parent.child(folder);
    if (staged.renamesAtomically()) {
      return TreeMove.moveIfFree(staged, target) == null;
    }
    target.createFolder();
    if (!target.entries().isEmpty()) {
      return false;
    }
    AccessRights.copy(staged, requireNonNull(staged.status()), target);
    StagingFolder inner = new StagingFolder(target, name.in(State.SEALED), null);
    staged.moveTo(inner.location(), false);
    if (!inner.isAlone()) {
      inner.location().moveTo(staged, false);
      return false;
    }
    inner.merge(
        (taken, file, existing) -> {
          throw new IOException("something else has just written " + taken);
        });
    inner.delete();
    return true;
  }

  void merge(TreeMove.Clash clash) throws IOException {
    move = new TreeMove(location(), clash);
    move.merge(location(), parent);
  }

  boolean isPartlyMerged() {
    return swapBegun || (move != null && move.hasBegun());
  }

  public void delete() throws IOException {
    release();
    location().delete();
  }

  /** Leaves the folder to a later run. */
  void release() {
    if (claim != null) {
      claim.close();
    }
  }
}
