package io.millrace.studio.editor;

import io.millrace.studio.text.FileBuffer;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Look;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Link;

/** A line above an editor that says what happened to its file, and offers the ways on. */
final class NoticeBar {
  private final FileBuffer buffer;
  private final Composite strip;
  private final Link message;
  private FileBuffer.Notice shown = FileBuffer.Notice.NONE;

  NoticeBar(Composite column, FileBuffer buffer) {
    this.buffer = buffer;
    strip = Look.styled(Layouts.strip(column, 1), "notice");
    ((GridLayout) strip.getLayout()).marginHeight = 8;
    message = Layouts.wide(new Link(strip, SWT.WRAP));
    message.addListener(SWT.Selection, event -> decide(event.text));
    Layouts.show(strip, false);
    buffer.stateListeners().add(strip, this::refresh);
  }

  private void decide(String choice) {
    if (choice.equals("disk")) {
      buffer.revert();
    } else {
      buffer.dismissNotice();
    }
  }

  private void refresh() {
    if (shown != buffer.notice()) {
      shown = buffer.notice();
      message.setText(
          switch (shown) {
            case NONE -> "";
            case CONFLICT ->
                "This file changed on disk while you had unsaved changes.  <a href=\"disk\">Reload</a>  <a href=\"mine\">Keep mine</a>";
            case DELETED -> "This file was deleted or moved. Saving writes it again.";
            case RECOVERED ->
                "These unsaved changes were recovered from the last session.  <a href=\"mine\">Keep them</a>  <a href=\"disk\">Discard them</a>";
            case UNREADABLE -> buffer.failure().replace("&", "&&");
          });
      Layouts.show(strip, shown != FileBuffer.Notice.NONE);
    }
  }
}
