package io.millrace.studio.editor;

import io.millrace.studio.ui.Icons;
import java.nio.file.Path;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.IAdaptable;
import org.eclipse.core.runtime.IPath;
import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IEditorReference;
import org.eclipse.ui.IElementFactory;
import org.eclipse.ui.IMemento;
import org.eclipse.ui.IPathEditorInput;
import org.eclipse.ui.IPersistableElement;
import org.eclipse.ui.PartInitException;
import org.jspecify.annotations.Nullable;

/** A file as an editor's input. The studio keeps no Eclipse workspace, so it is a plain path. */
public record FileInput(Path file) implements IPathEditorInput, IPersistableElement {
  private static final String KEY = "file";

  /** The file of any editor's input, such as one from the Eclipse IDE's workspace. */
  static @Nullable Path fileOf(IEditorInput input) {
    IPathEditorInput located = Adapters.adapt(input, IPathEditorInput.class);
    return located == null ? null : located.getPath().toPath();
  }

  public static @Nullable Path fileOf(IEditorReference editor) {
    try {
      return fileOf(editor.getEditorInput());
    } catch (PartInitException noLongerThere) {
      return null;
    }
  }

  @Override
  public IPath getPath() {
    return IPath.fromPath(file);
  }

  @Override
  public boolean exists() {
    return true;
  }

  @Override
  public ImageDescriptor getImageDescriptor() {
    return Icons.descriptor("file");
  }

  @Override
  public String getName() {
    return String.valueOf(file.getFileName());
  }

  @Override
  public String getToolTipText() {
    return file.toString();
  }

  @Override
  public IPersistableElement getPersistable() {
    return this;
  }

  @Override
  public String getFactoryId() {
    return "io.millrace.studio.files";
  }

  @Override
  public void saveState(IMemento memento) {
    memento.putString(KEY, file.toString());
  }

  @Override
  public <T> @Nullable T getAdapter(Class<T> adapter) {
    return null;
  }

  /** Reopens the last session's editors. */
  public static final class Factory implements IElementFactory {
    @Override
    public IAdaptable createElement(IMemento memento) {
      return new FileInput(Path.of(memento.getString(KEY)));
    }
  }
}
