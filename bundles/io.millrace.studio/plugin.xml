<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <!-- Each element names, in its attribute "class", an io.millrace.studio.StudioExtension. -->
  <extension-point id="extensions" name="Millrace Studio Extensions"/>

  <extension id="application" point="org.eclipse.core.runtime.applications">
    <application><run class="io.millrace.studio.app.StudioApplication"/></application>
  </extension>
  <extension id="product" point="org.eclipse.core.runtime.products">
    <product application="io.millrace.studio.application" name="Millrace Studio">
      <property name="appName" value="Millrace"/>
      <property name="preferenceCustomization" value="plugin_customization.ini"/>
      <property name="cssTheme" value="io.millrace.studio.light"/>
    </product>
  </extension>
  <extension point="org.eclipse.e4.ui.css.swt.theme">
    <theme id="io.millrace.studio.light" label="Millrace Light" basestylesheeturi="css/light.css"/>
    <theme id="io.millrace.studio.dark" label="Millrace Dark" basestylesheeturi="css/dark.css"/>
  </extension>

  <extension point="org.eclipse.ui.perspectives">
    <perspective id="io.millrace.studio.perspective" name="Millrace" icon="icons/millrace.svg"
        class="io.millrace.studio.app.DesignPerspective"/>
  </extension>
  <extension point="org.eclipse.ui.views">
    <category id="io.millrace.studio" name="Millrace"/>
    <view id="io.millrace.studio.repository" name="Repository" icon="icons/repository.svg"
        category="io.millrace.studio" class="io.millrace.studio.repository.RepositoryView"/>
    <view id="io.millrace.studio.palette" name="Palette" icon="icons/palette.svg"
        category="io.millrace.studio" class="io.millrace.studio.palette.PaletteView"/>
    <view id="io.millrace.studio.runView" name="Run" icon="icons/console.svg"
        category="io.millrace.studio" class="io.millrace.studio.run.RunView"/>
    <view id="io.millrace.studio.preview" name="Preview" icon="icons/preview.svg"
        category="io.millrace.studio" class="io.millrace.studio.run.PreviewView"/>
    <view id="io.millrace.studio.problems" name="Problems" icon="icons/problems.svg"
        category="io.millrace.studio" class="io.millrace.studio.problems.ProblemsView"/>
    <view id="io.millrace.studio.history" name="History" icon="icons/history.svg"
        category="io.millrace.studio" class="io.millrace.studio.run.HistoryView"/>
  </extension>

  <extension point="org.eclipse.core.contenttype.contentTypes">
    <content-type id="io.millrace.studio.job" name="Millrace Job" file-patterns="*.job.yaml"
        base-type="org.eclipse.core.runtime.text" priority="high"/>
  </extension>
  <extension point="org.eclipse.ui.editors">
    <editor id="io.millrace.studio.jobEditor" name="Millrace Job Editor" icon="icons/job.svg"
        class="io.millrace.studio.editor.JobEditor">
      <contentTypeBinding contentTypeId="io.millrace.studio.job"/>
    </editor>
    <editor id="io.millrace.studio.textEditor" name="Millrace Text Editor" icon="icons/file.svg"
        class="io.millrace.studio.editor.TextEditor"/>
    <editor id="io.millrace.studio.welcome" name="Welcome" icon="icons/millrace.svg"
        class="io.millrace.studio.app.WelcomeEditor"/>
  </extension>
  <extension point="org.eclipse.ui.elementFactories">
    <factory id="io.millrace.studio.files" class="io.millrace.studio.editor.FileInput$Factory"/>
  </extension>

  <extension point="org.eclipse.ui.commands">
    <category id="io.millrace.studio" name="Millrace"/>
    <command id="io.millrace.studio.newJob" name="New Job" categoryId="io.millrace.studio"
        defaultHandler="io.millrace.studio.editor.JobCommands"/>
    <command id="io.millrace.studio.run" name="Run Job" categoryId="io.millrace.studio"/>
    <command id="io.millrace.studio.kill" name="Kill Job" categoryId="io.millrace.studio"/>
    <command id="io.millrace.studio.export" name="Export Job" categoryId="io.millrace.studio"/>
    <command id="io.millrace.studio.arrange" name="Arrange Job" categoryId="io.millrace.studio"/>
  </extension>
  <extension point="org.eclipse.ui.contexts">
    <context id="io.millrace.studio.standalone" name="In Millrace Studio" parentId="org.eclipse.ui.contexts.window"/>
  </extension>
  <extension point="org.eclipse.ui.bindings">
    <key sequence="M1+N" commandId="io.millrace.studio.newJob" contextId="io.millrace.studio.standalone"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+Q" commandId="org.eclipse.ui.file.exit" contextId="io.millrace.studio.standalone"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M1+Y" commandId="org.eclipse.ui.edit.redo" contextId="io.millrace.studio.standalone"
        schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="F6" commandId="io.millrace.studio.run" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
    <key sequence="M2+F6" commandId="io.millrace.studio.kill" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
  </extension>
  <extension point="org.eclipse.core.expressions.definitions">
    <definition id="io.millrace.studio.jobInFront">
      <with variable="activeEditorId"><equals value="io.millrace.studio.jobEditor"/></with>
    </definition>
    <definition id="io.millrace.studio.textInFront">
      <with variable="activeEditorId">
        <or><equals value="io.millrace.studio.jobEditor"/><equals value="io.millrace.studio.textEditor"/></or>
      </with>
    </definition>
  </extension>
  <extension point="org.eclipse.ui.handlers">
    <handler commandId="io.millrace.studio.run" class="io.millrace.studio.editor.JobCommands">
      <activeWhen><reference definitionId="io.millrace.studio.jobInFront"/></activeWhen>
    </handler>
    <handler commandId="io.millrace.studio.kill" class="io.millrace.studio.editor.JobCommands">
      <activeWhen><reference definitionId="io.millrace.studio.jobInFront"/></activeWhen>
    </handler>
    <handler commandId="io.millrace.studio.export" class="io.millrace.studio.editor.JobCommands">
      <activeWhen><reference definitionId="io.millrace.studio.jobInFront"/></activeWhen>
    </handler>
    <handler commandId="io.millrace.studio.arrange" class="io.millrace.studio.editor.JobCommands">
      <activeWhen><reference definitionId="io.millrace.studio.jobInFront"/></activeWhen>
    </handler>
    <handler commandId="org.eclipse.ui.edit.undo" class="io.millrace.studio.editor.JobCommands">
      <activeWhen><reference definitionId="io.millrace.studio.textInFront"/></activeWhen>
    </handler>
    <handler commandId="org.eclipse.ui.edit.redo" class="io.millrace.studio.editor.JobCommands">
      <activeWhen><reference definitionId="io.millrace.studio.textInFront"/></activeWhen>
    </handler>
    <handler commandId="org.eclipse.ui.edit.findReplace" class="io.millrace.studio.editor.JobCommands">
      <activeWhen><reference definitionId="io.millrace.studio.textInFront"/></activeWhen>
    </handler>
  </extension>
</plugin>
