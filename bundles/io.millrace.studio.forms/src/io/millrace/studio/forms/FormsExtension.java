package io.millrace.studio.forms;

import io.millrace.api.ConnectionType;
import io.millrace.api.data.Schema;
import io.millrace.model.Problems;
import io.millrace.model.catalogue.ComponentType;
import io.millrace.model.edit.YamlWriter;
import io.millrace.model.project.Project;
import io.millrace.model.project.SchemaReader;
import io.millrace.model.yaml.Expect;
import io.millrace.model.yaml.Node;
import io.millrace.model.yaml.YamlFile;
import io.millrace.studio.OpenJob;
import io.millrace.studio.RepositoryItem;
import io.millrace.studio.Studio;
import io.millrace.studio.StudioExtension;
import io.millrace.studio.app.DesignPerspective;
import io.millrace.studio.diagram.Edge;
import io.millrace.studio.forms.connection.ConnectionRef;
import io.millrace.studio.forms.connection.ConnectionWizard;
import io.millrace.studio.forms.connection.TableDialog;
import io.millrace.studio.forms.connection.TransferWizard;
import io.millrace.studio.forms.data.Passwords;
import io.millrace.studio.forms.data.Scope;
import io.millrace.studio.forms.map.MapEditor;
import io.millrace.studio.forms.schema.RepositorySchema;
import io.millrace.studio.forms.schema.Schemas;
import io.millrace.studio.ui.Ui;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.ui.IViewPart;

/** Hooks the forms into the canvas, the Repository and the runs. */
public final class FormsExtension implements StudioExtension {
  @Override
  public boolean open(OpenJob job, String component) {
    IViewPart view = Studio.showView(DesignPerspective.COMPONENT_VIEW);
    ComponentType type = new Scope(job.checked(), component).type();
    if (type != null && MapEditor.edits(type)) {
      Ui.later(() -> MapEditor.open(job, component));
    }
    return view != null;
  }

  @Override
  public void linkDrawn(OpenJob job, Edge link) {
    Schemas.linkDrawn(job, link);
  }

  @Override
  public void fillComponentMenu(IMenuManager menu, OpenJob job, String component) {
    Scope scope = new Scope(job.checked(), component);
    if (scope.schemaSetting() != null || scope.input().size() > 0) {
      menu.add(Ui.action("Edit Sc&hema…", () -> Schemas.edit(job, component)));
    }
  }

  @Override
  public boolean open(Project project, RepositoryItem item) {
    if (item.table() != null) {
      new TableDialog(
              project, ConnectionRef.named(project, item.name()), item.table().name(), false)
          .open();
    } else if (item.kind() == RepositoryItem.Kind.SCHEMA) {
      RepositorySchema.edit(project, item.name(), null);
    } else if (item.kind() == RepositoryItem.Kind.CONNECTION) {
      ConnectionWizard.edit(project, item.name());
    } else {
      return false;
    }
    return true;
  }

  @Override
  public void fillRepositoryMenu(IMenuManager menu, Project project, RepositoryItem item) {
    ConnectionType.Table table = item.table();
    if (table != null) {
      menu.add(Ui.action("Retrieve Schema…", () -> retrieve(project, item.name(), table)));
    } else if (!item.folder()
        && (item.kind() == RepositoryItem.Kind.SCHEMA
            || item.kind() == RepositoryItem.Kind.CONNECTION)) {
      menu.add(Ui.action("Open as Text", () -> Studio.open(item.path())));
    } else if (item.folder() && item.kind() == RepositoryItem.Kind.JOB) {
      menu.add(Ui.action("New &Spark Transfer…", () -> TransferWizard.open(project, item.name())));
    }
  }

  @Override
  public boolean create(Project project, RepositoryItem.Kind kind) {
    if (kind == RepositoryItem.Kind.SCHEMA) {
      RepositorySchema.create(project);
      return true;
    }
    return kind == RepositoryItem.Kind.CONNECTION && ConnectionWizard.create(project);
  }

  @Override
  public Map<String, String> environment(Project project) throws IOException {
    return Passwords.environment(project);
  }

  @Override
  public List<ConnectionType.Table> tables(Project project, String connection)
      throws IOException, InterruptedException {
    return ConnectionRef.named(project, connection).tables();
  }

  @Override
  public Schema schema(Project project, String connection, ConnectionType.Table table)
      throws IOException, InterruptedException {
    String columns = YamlWriter.write(ConnectionRef.named(project, connection).columns(table));
    Node root = YamlFile.parse(project.root(), columns).root();
    Problems problems = new Problems();
    return new SchemaReader(problems).read(Expect.pairs(root, "a schema", problems), root);
  }

  private static void retrieve(Project project, String connection, ConnectionType.Table table) {
    String name = RepositorySchema.askName(project, table.name());
    if (name != null) {
      Ui.background(
          "Cannot retrieve the schema",
          () -> ConnectionRef.named(project, connection).columns(table),
          columns ->
              RepositorySchema.create(
                  project, name, columns, () -> RepositorySchema.edit(project, name, null)));
    }
  }
}
