<?xml version="1.0" encoding="UTF-8"?>
<!-- What the stand-alone product needs and an Eclipse installation has already. -->
<feature id="io.millrace.studio.product.feature" label="Millrace Studio Platform" version="0.1.0.qualifier" provider-name="Millrace">
  <plugin id="org.apache.felix.scr" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.event" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.launcher" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.simpleconfigurator" version="0.0.0"/>
  <plugin id="org.eclipse.swt.svg" version="0.0.0"/>
  <!-- Imports of the wrapped jars are optional, so nothing else brings these in. -->
  <plugin id="org.apache.batik.constants" version="0.0.0"/>
  <plugin id="org.apache.batik.i18n" version="0.0.0"/>
  <plugin id="org.apache.batik.util" version="0.0.0"/>
  <plugin id="org.apache.xmlgraphics.commons" version="0.0.0"/>
  <plugin id="org.eclipse.e4.ui.swt.gtk" version="0.0.0" ws="gtk"/>
  <plugin id="org.eclipse.swt.gtk.linux.x86_64" version="0.0.0" os="linux" ws="gtk" arch="x86_64"/>
  <plugin id="org.eclipse.swt.win32.win32.x86_64" version="0.0.0" os="win32" ws="win32" arch="x86_64"/>
  <plugin id="org.eclipse.swt.cocoa.macosx.aarch64" version="0.0.0" os="macosx" ws="cocoa" arch="aarch64"/>
</feature>
