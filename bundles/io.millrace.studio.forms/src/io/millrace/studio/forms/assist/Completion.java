package io.millrace.studio.forms.assist;

import io.millrace.studio.ui.Shade;
import org.eclipse.jface.bindings.keys.KeyStroke;
import org.eclipse.jface.fieldassist.ContentProposal;
import org.eclipse.jface.fieldassist.ContentProposalAdapter;
import org.eclipse.jface.fieldassist.IContentProposal;
import org.eclipse.jface.fieldassist.IContentProposalListener;
import org.eclipse.jface.fieldassist.TextContentAdapter;
import org.eclipse.jface.preference.JFacePreferences;
import org.eclipse.jface.resource.ColorRegistry;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Text;

/** Gives a text field its Ctrl+Space list. */
public final class Completion extends ContentProposalAdapter {
  private static final int MOST_SHOWN = 500;

  private static final class Choice extends ContentProposal {
    private final int start;

    Choice(Proposal proposal, int start) {
      super(
          proposal.text(),
          proposal.label() + (proposal.detail().isEmpty() ? "" : "  ·  " + proposal.detail()),
          proposal.help(),
          proposal.text().length() - proposal.caretBack());
      this.start = start;
    }
  }

  public Completion(Text field, Proposer proposer) {
    super(
        field,
        new TextContentAdapter(),
        (text, caret) -> choices(proposer, text.substring(0, field.getSelection().x)),
        KeyStroke.getInstance(SWT.CTRL, SWT.SPACE),
        null);
    setProposalAcceptanceStyle(PROPOSAL_IGNORE);
    setPopupSize(new Point(460, 230));
    addContentProposalListener((IContentProposalListener) chosen -> insert(field, (Choice) chosen));
  }

  private static IContentProposal[] choices(Proposer proposer, String before) {
    // The list takes its colours from here as it opens, and no style sheet reaches it.
    ColorRegistry colors = JFaceResources.getColorRegistry();
    colors.put(JFacePreferences.CONTENT_ASSIST_BACKGROUND_COLOR, Shade.PANEL.color().getRGB());
    colors.put(JFacePreferences.CONTENT_ASSIST_FOREGROUND_COLOR, Shade.TEXT.color().getRGB());
    Proposer.Offer offer = proposer.propose(before);
    return offer.proposals().stream()
        .limit(MOST_SHOWN)
        .map(proposal -> new Choice(proposal, offer.start()))
        .toArray(IContentProposal[]::new);
  }

  private static void insert(Text field, Choice choice) {
    field.setSelection(choice.start, field.getSelection().y);
    field.insert(choice.getContent());
    field.setSelection(choice.start + choice.getCursorPosition());
  }

  public void open() {
    openProposalPopup();
  }
}
