<?xml version="1.0" encoding="UTF-8"?>
<!--
  Copies the command line's jars for the release archive, without what never loads: other
  platforms' native libraries, and most of Hadoop, of which Parquet needs only the configuration
  and the codecs. .ci/try-install runs the result.
-->
<project default="trim">
  <!-- The platform of the build, unless -Dplatform names another. DuckDB's spelling. -->
  <condition property="platform" value="osx_universal"><os family="mac"/></condition>
  <condition property="platform" value="windows_amd64"><os family="windows"/></condition>
  <condition property="platform" value="linux_arm64"><os arch="aarch64"/></condition>
  <property name="platform" value="linux_amd64"/>

  <property name="natives.linux_amd64" value="linux/amd64/* **/Linux/x86_64/* **/Linux-Musl/x86_64/*"/>
  <property name="natives.linux_arm64" value="linux/aarch64/* **/Linux/aarch64/* **/Linux-Musl/aarch64/*"/>
  <property name="natives.osx_universal" value="darwin/** **/Mac/**"/>
  <property name="natives.windows_amd64" value="win/amd64/* **/Windows/x86_64/*"/>

  <macrodef name="trim">
    <attribute name="jar"/>
    <attribute name="without"/>
    <attribute name="but" default="none"/>
    <sequential>
      <local name="file"/>
      <local name="name"/>
      <pathconvert property="file"><fileset dir="${from}" includes="@{jar}-*.jar"/></pathconvert>
      <basename property="name" file="${file}"/>
      <delete file="${to}/${name}" quiet="true"/>
      <zip destfile="${to}/${name}" filesonly="true">
        <zipfileset src="${file}" excludes="@{without}"/>
        <zipfileset src="${file}" includes="@{but}"/>
      </zip>
    </sequential>
  </macrodef>

  <macrodef name="trim-natives">
    <attribute name="jar"/>
    <attribute name="platform"/>
    <sequential>
      <trim jar="@{jar}" without="**/*.so **/*.so_* **/*.dylib **/*.jnilib **/*.dll"
            but="*.so_@{platform} ${natives.@{platform}}"/>
    </sequential>
  </macrodef>

  <target name="trim">
    <fail unless="natives.${platform}"
          message="-Dplatform must be linux_amd64, linux_arm64, osx_universal or windows_amd64."/>
    <delete dir="${to}" quiet="true"/>
    <!-- Flink uses ICU to print SQL results, and Iceberg uses DynamoDB for a catalog of its own. -->
    <copy todir="${to}">
      <fileset dir="${from}" includes="*.jar" excludes="icu4j-* dynamodb-*"/>
    </copy>
    <trim-natives jar="duckdb_jdbc" platform="${platform}"/>
    <trim-natives jar="sqlite-jdbc" platform="${platform}"/>
    <trim-natives jar="zstd-jni" platform="${platform}"/>
    <trim-natives jar="snappy-java" platform="${platform}"/>
    <trim jar="hadoop-client-api" without="META-INF/services/* webapps/** **/hadoop/hdfs/** **/hadoop/yarn/**"/>
    <trim jar="hadoop-client-runtime" without="META-INF/services/** **/thirdparty/protobuf/**
      **/shaded/com/fasterxml/** **/shaded/com/google/common/** **/shaded/com/nimbusds/** **/shaded/com/sun/**
      **/shaded/org/apache/avro/** **/shaded/org/apache/commons/math3/** **/shaded/org/apache/curator/**
      **/shaded/org/apache/http/** **/shaded/org/eclipse/** **/shaded/org/xbill/**"/>
    <!-- A cluster in one process needs no ZooKeeper, but Flink borrows the Guava in this jar. -->
    <trim jar="flink-shaded-zookeeper" without="**/zookeeper3/** **/curator5/org/**"/>
  </target>
</project>
