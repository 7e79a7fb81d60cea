package io.millrace.studio.palette;

import io.millrace.model.catalogue.ComponentType;
import io.millrace.studio.Installation;
import io.millrace.studio.Studio;
import io.millrace.studio.editor.JobEditor;
import io.millrace.studio.ui.Branches;
import io.millrace.studio.ui.DragOut;
import io.millrace.studio.ui.Icons;
import io.millrace.studio.ui.Layouts;
import io.millrace.studio.ui.Look;
import io.millrace.studio.ui.SharpIcons;
import io.millrace.studio.ui.Ui;
import java.util.List;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.part.ViewPart;
import org.jspecify.annotations.Nullable;

/** The installed components by family, to search and to drag onto the canvas. */
public final class PaletteView extends ViewPart {
  public static final String ID = "io.millrace.studio.palette";

  private static final int DRAGGED_SIZE = 32;
  private static final int HELP_HEIGHT = 120;
  private static final String OPEN = "open family ";
  private static final String OPEN_AT_FIRST = "Processing";
  private static final String INVITATION =
      "Drag a component onto the canvas. The search also knows Talend's names, such as tMap.";

  private List<ComponentType> types = List.of();
  private Text search;
  private TreeViewer tree;
  private Label help;

  @Override
  public void createPartControl(Composite parent) {
    Layouts.column(parent);
    search = Layouts.searchField(Layouts.strip(parent, 1), "Find a component");
    tree = new TreeViewer(parent, SWT.SINGLE | SWT.V_SCROLL | SWT.NO_SCROLL);
    SharpIcons.draw(Layouts.filling(tree.getTree()));
    Look.rule(parent);
    help = Look.styled(new Label(Layouts.strip(parent, 1), SWT.WRAP), "muted");
    help.setFont(Look.font(-1, SWT.NORMAL));
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .indent(2, 4)
        .hint(100, HELP_HEIGHT)
        .applyTo(help);
    help.setText(INVITATION);

    tree.setContentProvider(new Branches(this::children));
    tree.setLabelProvider(new Labels());
    tree.setInput(this);
    tree.addSelectionChangedListener(event -> explain());
    tree.addDoubleClickListener(event -> choose());
    DragOut.enable(
        tree,
        ComponentType.class::isInstance,
        type -> Icons.component(((ComponentType) type).name(), DRAGGED_SIZE));
    tree.getTree().addListener(SWT.Expand, event -> remember(event.item.getData(), true));
    tree.getTree().addListener(SWT.Collapse, event -> remember(event.item.getData(), false));
    search.addModifyListener(event -> refresh());
    search.addListener(
        SWT.KeyDown,
        event -> {
          if (event.keyCode == SWT.ARROW_DOWN) {
            event.doit = !tree.getTree().setFocus();
          } else if (event.character == SWT.CR) {
            choose();
          }
        });
    Ui.background("Cannot load the components", PaletteView::load, this::loaded);
  }

  @Override
  public void setFocus() {
    tree.getTree().setFocus();
  }

  private static List<ComponentType> load() {
    List<ComponentType> all = Installation.catalogue().all();
    all.forEach(type -> Icons.prepare(type.name()));
    return all;
  }

  private void loaded(List<ComponentType> all) {
    types = all;
    if (!search.isDisposed()) {
      refresh();
    }
  }

  private List<?> children(Object parent) {
    if (parent instanceof String family) {
      return types.stream().filter(type -> type.family().equals(family)).toList();
    } else if (parent instanceof ComponentType) {
      return List.of();
    }
    return search.getText().isBlank()
        ? types.stream().map(ComponentType::family).distinct().toList()
        : ComponentSearch.find(types, search.getText());
  }

  private void refresh() {
    tree.setSelection(StructuredSelection.EMPTY);
    tree.refresh();
    List<?> shown = children(this);
    if (search.getText().isBlank()) {
      tree.setExpandedElements(shown.stream().filter(PaletteView::isOpen).toArray());
    } else if (shown.isEmpty()) {
      help.setText("No component matches.");
    } else {
      tree.setSelection(new StructuredSelection(shown.get(0)));
    }
  }

  private static boolean isOpen(Object family) {
    String remembered = Studio.settings().get(OPEN + family);
    return remembered == null ? OPEN_AT_FIRST.equals(family) : Boolean.parseBoolean(remembered);
  }

  private static void remember(Object family, boolean open) {
    Studio.settings().put(OPEN + family, open);
  }

  private void explain() {
    if (tree.getStructuredSelection().getFirstElement() instanceof ComponentType type) {
      help.setText(type.summary());
      help.setToolTipText(type.help());
    } else {
      List<String> failures = types.isEmpty() ? List.of() : Installation.catalogue().failures();
      help.setText(failures.isEmpty() ? INVITATION : String.join("\n", failures));
      help.setToolTipText(null);
    }
  }

  private void choose() {
    Object chosen = tree.getStructuredSelection().getFirstElement();
    if (chosen instanceof String family) {
      remember(family, !isOpen(family));
      tree.setExpandedState(family, isOpen(family));
    } else if (chosen instanceof ComponentType type
        && getSite().getPage().getActiveEditor() instanceof JobEditor editor) {
      editor.add(type);
    }
  }

  private static final class Labels extends ColumnLabelProvider {
    @Override
    public @Nullable Image getImage(Object element) {
      return element instanceof ComponentType type ? Icons.listed(type.name()) : null;
    }

    @Override
    public @Nullable Font getFont(Object element) {
      return element instanceof String ? Look.font(0, SWT.BOLD) : null;
    }
  }
}
