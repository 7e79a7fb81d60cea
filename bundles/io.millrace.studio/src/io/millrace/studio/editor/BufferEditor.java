package io.millrace.studio.editor;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.millrace.model.Position;
import io.millrace.studio.text.FileBuffer;
import io.millrace.studio.text.SourcePane;
import io.millrace.studio.text.Syntax;
import io.millrace.studio.ui.Ui;
import java.nio.file.Path;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.IEditorSite;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.part.EditorPart;
import org.eclipse.ui.texteditor.FindReplaceAction;
import org.jspecify.annotations.Nullable;

/** An editor of one {@link FileBuffer}: what the job editor and the text editor have in common. */
public abstract class BufferEditor extends EditorPart {
  private @Nullable FileBuffer buffer;
  private @Nullable Position toReveal;

  @Override
  public void init(IEditorSite site, IEditorInput input) throws PartInitException {
    Path file = FileInput.fileOf(input);
    if (file == null) {
      throw new PartInitException(input.getName() + " is no local file.");
    }
    setSite(site);
    setInput(input);
    setPartName(input.getName());
    buffer = new FileBuffer(file);
    buffer.stateListeners().add(() -> firePropertyChange(PROP_DIRTY));
  }

  public FileBuffer buffer() {
    return requireNonNull(buffer);
  }

  /** Brings the file's text to the front, and returns its pane. */
  protected abstract SourcePane showSource();

  /** Puts into the buffer whatever the user has typed elsewhere. */
  protected void flush() {}

  /** Makes the pane for the file's text, which can be edited once the file has been read. */
  protected SourcePane createSource(Composite parent, Syntax syntax) {
    SourcePane pane = new SourcePane(parent, buffer().document(), syntax);
    pane.setEditable(buffer().isLoaded());
    buffer()
        .stateListeners()
        .add(
            pane.control(),
            () -> {
              pane.setEditable(buffer().isLoaded());
              if (toReveal != null) {
                reveal(toReveal);
              }
            });
    return pane;
  }

  public void reveal(Position position) {
    toReveal = buffer().isLoaded() ? null : position;
    SourcePane pane = showSource();
    pane.reveal(position.line(), position.column());
    pane.widget().setFocus();
  }

  public void undo() {
    flush();
    buffer().undo();
  }

  public void redo() {
    flush();
    buffer().redo();
  }

  /** Opens Eclipse's find and replace on the text. */
  public void find() {
    SourcePane pane = paneToSearch();
    ResourceBundle noLabels =
        ResourceBundle.getBundle(
            "org.eclipse.ui.texteditor.ConstructedEditorMessages",
            Locale.ROOT,
            FindReplaceAction.class.getClassLoader());
    new FindReplaceAction(noLabels, "Editor.FindReplace.", getSite().getShell(), pane.findTarget())
        .run();
  }

  protected SourcePane paneToSearch() {
    return showSource();
  }

  /** Returns whether the file now has the editor's text. The window stays alive meanwhile. */
  public boolean save() {
    flush();
    if (!buffer().isDirty()) {
      return buffer().isLoaded();
    }
    if (buffer().notice() == FileBuffer.Notice.CONFLICT && !confirmOverwrite()) {
      return false;
    }
    CompletableFuture<Void> saved = buffer().save();
    Display display = getSite().getShell().getDisplay();
    while (!saved.isDone()) {
      if (!display.readAndDispatch()) {
        display.sleep();
      }
    }
    try {
      saved.join();
      return true;
    } catch (CompletionException e) {
      Ui.showError("Cannot save " + getPartName(), requireNonNullElse(e.getCause(), e));
      return false;
    }
  }

  @Override
  public void doSave(IProgressMonitor monitor) {
    if (!save()) {
      monitor.setCanceled(true);
    }
  }

  @Override
  public boolean isDirty() {
    return buffer != null && buffer.isDirty();
  }

  @Override
  public boolean isSaveAsAllowed() {
    return false;
  }

  @Override
  public void doSaveAs() {
    throw new UnsupportedOperationException("Duplicate the file in the Repository");
  }

  @Override
  public void dispose() {
    if (buffer != null) {
      buffer.close();
    }
    super.dispose();
  }

  private boolean confirmOverwrite() {
    String question =
        getEditorInput().getName()
            + " changed on disk after you began to edit it. Overwrite those changes with yours?";
    return MessageDialog.open(
            MessageDialog.WARNING,
            getSite().getShell(),
            "File Changed",
            question,
            SWT.NONE,
            "Overwrite",
            IDialogConstants.CANCEL_LABEL)
        == 0;
  }
}
