@echo off
rem Runs Sheetberg's command line on Windows. In a clone, it builds if nothing is built yet.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
if not defined SHEETBERG_LOG set "SHEETBERG_LOG=off"

set "LIB=%~dp0lib"
if not exist "%~dp0pom.xml" goto run
set "LIB=%~dp0app\target\lib"
if exist "%LIB%\sheetberg-app-*.jar" goto run
echo Building Sheetberg. The first time takes a minute or two. 1>&2
pushd "%~dp0"
call .\mvnw.cmd -B -q -Dquick -Dmaven.test.skip package 1>&2
if errorlevel 1 exit /b 3
popd

:run
"%JAVA%" --add-opens=java.base/java.util=ALL-UNNAMED --enable-native-access=ALL-UNNAMED ^
  -Dsun.misc.unsafe.memory.access=allow -XX:+UseParallelGC ^
  -Dorg.slf4j.simpleLogger.defaultLogLevel=%SHEETBERG_LOG% %SHEETBERG_JAVA_OPTS% ^
  -cp "%LIB%\*" io.sheetberg.cli.Sheetberg %*
exit /b %ERRORLEVEL%
