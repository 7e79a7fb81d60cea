package io.millrace.studio.forms.schema;

import static java.util.Objects.requireNonNull;

import io.millrace.api.data.Schema;
import io.millrace.model.job.Wire;
import io.millrace.studio.forms.data.JobDraft;
import io.millrace.studio.forms.data.Plain;
import io.millrace.studio.forms.data.Words;
import io.millrace.studio.forms.fields.Field;
import io.millrace.studio.forms.fields.Fields;
import io.millrace.studio.ui.Layouts;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.jspecify.annotations.Nullable;

/** The schema of a component that has none of its own, and so always has its input's. */
public final class InputField implements Field {
  private final JobDraft draft;
  private final String id;
  private final Composite line;
  private final Label origin;
  private final Button edit;

  public InputField(Composite parent, JobDraft draft) {
    this.draft = draft;
    id = requireNonNull(draft.id());
    line = Fields.line(parent, 2);
    origin = Layouts.wide(new Label(line, SWT.NONE));
    edit =
        Fields.button(
            line,
            "Edit Schema…",
            () -> {
              draft.flushers().fire();
              Schemas.edit(draft.job(), id);
            });
  }

  @Override
  public Control control() {
    return line;
  }

  @Override
  public void refresh() {
    Schemas upstream = Schemas.feeding(draft, id);
    List<String> links = Plain.texts(draft.scope().setting(Wire.Type.ROW.key()));
    String source = upstream != null ? upstream.owner() : String.join(", ", links);
    origin.setText(
        links.isEmpty() ? "No link brings rows yet" : "Follows " + Words.literal(source));
    edit.setText(upstream != null ? "Edit Schema…" : "View Schema…");
    edit.setEnabled(upstream != null || draft.scope().input().size() > 0);
  }

  @Override
  public @Nullable String note() {
    Schema input = draft.scope().input();
    return input.size() == 0 ? null : SchemaField.summary(input.names());
  }
}
