package io.millrace.studio.ui;

import java.util.Optional;
import java.util.function.Function;
import org.eclipse.jface.layout.TableColumnLayout;
import org.eclipse.jface.viewers.ArrayContentProvider;
import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.ColumnViewerToolTipSupport;
import org.eclipse.jface.viewers.ColumnWeightData;
import org.eclipse.jface.viewers.TableViewer;
import org.eclipse.jface.viewers.TableViewerColumn;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.jspecify.annotations.Nullable;

/** Sets up tables whose cells are functions of a row. */
public final class Columns<R> {
  private final TableViewer viewer;
  private final Class<R> rowType;
  private final TableColumnLayout layout = new TableColumnLayout();

  /** Makes a table in a composite of its own, which {@link #control} returns. */
  public Columns(Composite parent, Class<R> rowType) {
    this.rowType = rowType;
    Composite holder = new Composite(parent, SWT.NONE);
    holder.setLayout(layout);
    viewer = new TableViewer(holder, SWT.SINGLE | SWT.FULL_SELECTION | SWT.VIRTUAL);
    viewer.getTable().setHeaderVisible(true);
    SharpIcons.draw(viewer.getTable());
    viewer.setUseHashlookup(true);
    viewer.setContentProvider(ArrayContentProvider.getInstance());
    ColumnViewerToolTipSupport.enableFor(viewer);
  }

  public Control control() {
    return viewer.getTable().getParent();
  }

  public TableViewer viewer() {
    return viewer;
  }

  public Optional<R> selected() {
    return Optional.ofNullable(rowType.cast(viewer.getStructuredSelection().getFirstElement()));
  }

  public void add(String title, int weight, Function<R, String> text) {
    add(title, weight, text, row -> null);
  }

  public void add(
      String title, int weight, Function<R, String> text, Function<R, @Nullable String> icon) {
    TableViewerColumn column = new TableViewerColumn(viewer, SWT.NONE);
    column.getColumn().setText(title);
    layout.setColumnData(column.getColumn(), new ColumnWeightData(weight, 60));
    column.setLabelProvider(
        new ColumnLabelProvider() {
          @Override
          public String getText(Object row) {
            return text.apply(rowType.cast(row)).replaceAll("\\R\\s*", " ");
          }

          @Override
          public @Nullable String getToolTipText(Object row) {
            String whole = text.apply(rowType.cast(row));
            return whole.length() > 40 ? whole.replace("&", "&&") : null;
          }

          @Override
          public @Nullable Image getImage(Object row) {
            String name = icon.apply(rowType.cast(row));
            return name == null ? null : Icons.image(name);
          }
        });
  }
}
