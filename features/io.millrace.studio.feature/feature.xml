<?xml version="1.0" encoding="UTF-8"?>
<!-- Lists the roots only; what they require is installed with them. -->
<feature id="io.millrace.studio.feature" label="Millrace Studio" version="0.1.0.qualifier" provider-name="Millrace">
  <plugin id="io.millrace.studio" version="0.0.0"/>
  <plugin id="io.millrace.studio.forms" version="0.0.0"/>
</feature>
