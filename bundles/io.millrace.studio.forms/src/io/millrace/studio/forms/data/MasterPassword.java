package io.millrace.studio.forms.data;

import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Ui;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.crypto.spec.PBEKeySpec;
import org.eclipse.equinox.security.storage.provider.IPreferencesContainer;
import org.eclipse.equinox.security.storage.provider.PasswordProvider;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.PlatformUI;
import org.jspecify.annotations.Nullable;

/** Asks for the password that the secure storage is encrypted with, once for each start. */
public final class MasterPassword extends PasswordProvider {
  private volatile boolean refused;

  @Override
  public @Nullable PBEKeySpec getPassword(IPreferencesContainer container, int passwordType) {
    Prompt prompt =
        PlatformUI.getWorkbench()
            .getDisplay()
            .syncCall(
                () -> {
                  Prompt shown = new Prompt((passwordType & CREATE_NEW_PASSWORD) != 0, refused);
                  shown.open();
                  return shown;
                });
    refused = false;
    return prompt.typed == null ? null : new PBEKeySpec(prompt.typed);
  }

  @Override
  public boolean retryOnError(Exception failure, IPreferencesContainer container) {
    refused = true;
    return true;
  }

  private static final class Prompt extends Dialog {
    private final boolean first;
    private final boolean refused;
    private final List<Text> fields = new ArrayList<>();
    private char @Nullable [] typed;

    Prompt(boolean first, boolean refused) {
      super(Ui.shell());
      this.first = first;
      this.refused = refused;
    }

    @Override
    protected Control createDialogArea(Composite parent) {
      getShell().setText("Master Password");
      Composite area = Layouts.fields(parent);
      Label explanation = new Label(area, SWT.WRAP);
      explanation.setText(
          first
              ? "Passwords are stored outside your projects, encrypted with a master password. Choose one; the studio asks for it once after each start."
              : (refused ? "That was not the master password. " : "")
                  + "Enter the master password to unlock the stored passwords.");
      GridDataFactory.fillDefaults().span(3, 1).hint(420, SWT.DEFAULT).applyTo(explanation);
      for (String label :
          first ? List.of("Master password", "Again") : List.of("Master password")) {
        Text field = Layouts.field(area, label, "");
        field.setEchoChar('•');
        field.addModifyListener(event -> validate());
        fields.add(field);
      }
      return area;
    }

    @Override
    public void create() {
      super.create();
      validate();
    }

    @Override
    protected void okPressed() {
      typed = fields.get(0).getTextChars();
      super.okPressed();
    }

    private void validate() {
      char[] one = fields.get(0).getTextChars();
      getButton(IDialogConstants.OK_ID)
          .setEnabled(
              one.length > 0 && Arrays.equals(one, fields.get(fields.size() - 1).getTextChars()));
    }
  }
}
