@echo off
rem Starts Millrace. JAVA_HOME chooses the JVM, and JAVA_OPTS adds options, such as -Xmx2g.
rem The JVM options are those of the file "environment" beside this one.
setlocal
for %%F in ("%~dp0..") do set "home=%%~fF"
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"
set "options=-XX:-UsePerfData"
if not defined JAVA_OPTS if not defined JAVA_TOOL_OPTIONS if not defined JDK_JAVA_OPTIONS set "options=%options% -XX:+UseParallelGC -XX:GCTimeRatio=9"
set "classes=%home%\lib\*;%home%\plugins\*"
if defined MILLRACE_CLASSPATH set "classes=%classes%;%MILLRACE_CLASSPATH%"
"%java%" %options% "@%home%\lib\jvm.options" %JAVA_OPTS% -cp "%classes%" io.millrace.cli.Main %*
exit /b %ERRORLEVEL%
