package io.millrace.studio.ui;

import java.util.List;
import java.util.function.Function;
import org.eclipse.jface.viewers.ITreeContentProvider;
import org.jspecify.annotations.Nullable;

/** The content of a tree, from a function that gives the children of the input or an element. */
public record Branches(Function<Object, List<?>> children) implements ITreeContentProvider {
  @Override
  public Object[] getElements(Object input) {
    return getChildren(input);
  }

  @Override
  public Object[] getChildren(Object parent) {
    return children.apply(parent).toArray();
  }

  @Override
  public @Nullable Object getParent(Object element) {
    return null;
  }

  @Override
  public boolean hasChildren(Object element) {
    return !children.apply(element).isEmpty();
  }
}
