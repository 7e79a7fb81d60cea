<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension id="application" point="org.eclipse.core.runtime.applications">
    <application><run class="io.millrace.studio.app.StudioApplication"/></application>
  </extension>
  <extension id="product" point="org.eclipse.core.runtime.products">
    <product application="io.millrace.studio.application" name="Millrace Studio">
      <property name="appName" value="Millrace"/>
      <property name="preferenceCustomization" value="plugin_customization.ini"/>
    </product>
  </extension>
  <extension point="org.eclipse.ui.perspectives">
    <perspective id="io.millrace.studio.perspective" name="Millrace" class="io.millrace.studio.app.DesignPerspective"/>
  </extension>
</plugin>
