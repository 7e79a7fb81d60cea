<?xml version="1.0" encoding="UTF-8"?>
<feature id="io.millrace.components.core.feature" label="Millrace Core Components" version="0.1.0.qualifier" provider-name="Millrace">
  <plugin id="io.millrace.components.core" version="0.0.0"/>
</feature>
