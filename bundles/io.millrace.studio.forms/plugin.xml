<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension point="io.millrace.studio.extensions">
    <hook class="io.millrace.studio.forms.FormsExtension"/>
  </extension>
  <extension point="org.eclipse.ui.views">
    <view id="io.millrace.studio.forms.component" name="Component"
        icon="platform:/plugin/io.millrace.studio/icons/component.svg"
        category="io.millrace.studio" class="io.millrace.studio.forms.view.ComponentView"/>
  </extension>
  <extension id="masterPassword" name="Millrace's master password"
      point="org.eclipse.equinox.security.secureStorage">
    <provider class="io.millrace.studio.forms.data.MasterPassword" priority="2"/>
  </extension>
</plugin>
