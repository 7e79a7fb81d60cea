package io.millrace.studio.app;

import io.millrace.studio.Installation;
import io.millrace.studio.RepositoryItem.Kind;
import io.millrace.studio.Studio;
import io.millrace.studio.canvas.JobCanvas;
import io.millrace.studio.editor.JobCommands;
import io.millrace.studio.repository.NewItemWizard;
import io.millrace.studio.repository.NewProjectWizard;
import io.millrace.studio.repository.TalendImportWizard;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.Ui;
import java.util.EnumSet;
import org.eclipse.jface.action.ActionContributionItem;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IContributionItem;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.ui.IWorkbenchActionConstants;
import org.eclipse.ui.IWorkbenchCommandConstants;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.actions.ActionFactory;
import org.eclipse.ui.actions.CompoundContributionItem;
import org.eclipse.ui.application.ActionBarAdvisor;
import org.eclipse.ui.application.IActionBarConfigurer;
import org.eclipse.ui.menus.CommandContributionItem;
import org.eclipse.ui.menus.CommandContributionItemParameter;
import org.osgi.framework.FrameworkUtil;

/** The menu bar of the stand-alone studio. */
final class MainMenu extends ActionBarAdvisor {
  private final IWorkbenchWindow window;

  MainMenu(IActionBarConfigurer configurer) {
    super(configurer);
    window = configurer.getWindowConfigurer().getWindow();
  }

  @Override
  protected void fillMenuBar(IMenuManager bar) {
    bar.add(fileMenu());
    MenuManager edit = new MenuManager("&Edit", IWorkbenchActionConstants.M_EDIT);
    add(edit, ActionFactory.UNDO, ActionFactory.REDO);
    add(edit, ActionFactory.CUT, ActionFactory.COPY, ActionFactory.PASTE, ActionFactory.SELECT_ALL);
    edit.add(command(IWorkbenchCommandConstants.EDIT_FIND_AND_REPLACE, "&Find in Source…"));
    bar.add(edit);

    MenuManager job = new MenuManager("&Job", "job");
    job.add(command(JobCommands.RUN, "&Run"));
    job.add(command(JobCommands.KILL, "&Kill"));
    job.add(new Separator());
    job.add(command(JobCommands.ARRANGE, "&Arrange Automatically"));
    job.add(command(JobCommands.EXPORT, "&Export…"));
    bar.add(job);

    bar.add(viewMenu());
    MenuManager help = new MenuManager("&Help", IWorkbenchActionConstants.M_HELP);
    help.add(Ui.action("&Welcome", WelcomeEditor::open));
    help.add(
        Ui.action(
            "&Keys",
            () ->
                MessageDialog.openInformation(
                    window.getShell(), "Keys on the Canvas", JobCanvas.keys())));
    help.add(Ui.action("&About Millrace", this::about));
    bar.add(help);
  }

  private MenuManager fileMenu() {
    MenuManager file = new MenuManager("&File", IWorkbenchActionConstants.M_FILE);
    file.add(command(JobCommands.NEW, "New &Job…"));
    for (Kind kind : EnumSet.complementOf(EnumSet.of(Kind.JOB, Kind.FILE))) {
      file.add(Ui.action(NewItemWizard.title(kind) + "…", () -> NewItemWizard.open(kind, null)));
    }
    file.add(new Separator());
    file.add(Ui.action("New &Project…", () -> NewProjectWizard.open(null)));
    file.add(Ui.action("&Open Project…", Workplace::browse));
    file.add(Ui.action("&Import from Talend…", TalendImportWizard::open));
    MenuManager recent = new MenuManager("Open &Recent", "recent");
    recent.add(
        new CompoundContributionItem() {
          @Override
          protected IContributionItem[] getContributionItems() {
            return Studio.recentProjects().stream()
                .map(
                    project ->
                        Ui.action(
                            project.toString().replace("&", "&&") + "@",
                            () -> Workplace.open(project)))
                .map(ActionContributionItem::new)
                .toArray(IContributionItem[]::new);
          }
        });
    file.add(recent);
    file.add(new Separator());
    add(file, ActionFactory.SAVE, ActionFactory.SAVE_ALL, ActionFactory.CLOSE);
    add(file, ActionFactory.QUIT);
    return file;
  }

  private MenuManager viewMenu() {
    MenuManager view = new MenuManager("&View", "view");
    for (String id : DesignPerspective.views()) {
      String name = PlatformUI.getWorkbench().getViewRegistry().find(id).getLabel();
      view.add(Ui.action(name, () -> Ui.page().activate(Studio.showView(id))));
    }
    view.add(new Separator());
    view.add(Ui.action("&Light Theme", () -> Look.setDark(false)));
    view.add(Ui.action("&Dark Theme", () -> Look.setDark(true)));
    view.add(new Separator());
    view.add(Ui.action("Reset the Window's Layout", () -> Ui.page().resetPerspective()));
    return view;
  }

  private void add(MenuManager menu, ActionFactory... group) {
    for (ActionFactory factory : group) {
      IAction action = factory.create(window);
      register(action);
      menu.add(action);
    }
    menu.add(new Separator());
  }

  private IContributionItem command(String id, String label) {
    CommandContributionItemParameter item =
        new CommandContributionItemParameter(window, null, id, CommandContributionItem.STYLE_PUSH);
    item.label = label;
    return new CommandContributionItem(item);
  }

  private void about() {
    String version = FrameworkUtil.getBundle(MainMenu.class).getVersion().toString();
    MessageDialog.openInformation(
        window.getShell(),
        "About Millrace",
        "Millrace Studio "
            + version
            + "\n\nJobs run with the command line in "
            + Installation.home());
  }
}
