<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.sheetberg</groupId>
    <artifactId>sheetberg</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>sheetberg-flink-job</artifactId>
  <name>Sheetberg Flink job</name>
  <description>The source, the sink, the job graph and its entry points.</description>

  <dependencies>
    <dependency>
      <groupId>io.sheetberg</groupId>
      <artifactId>sheetberg-warehouse</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.amazonaws</groupId>
      <artifactId>aws-kinesisanalytics-runtime</artifactId>
      <version>1.2.0</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-streaming-java</artifactId>
      <version>${flink.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-clients</artifactId>
      <version>${flink.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-table-common</artifactId>
      <version>${flink.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-table-runtime</artifactId>
      <version>${flink.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- The jar for a Flink cluster. -Dquick leaves it out. -->
    <profile>
      <id>job-jar</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-shade-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>shade</goal>
                </goals>
                <configuration>
                  <createDependencyReducedPom>false</createDependencyReducedPom>
                  <shadedArtifactAttached>true</shadedArtifactAttached>
                  <shadedClassifierName>job</shadedClassifierName>
                  <artifactSet>
                    <!-- Flink has these, and its log4j writes what SLF4J is given. -->
                    <excludes>
                      <exclude>org.slf4j:*</exclude>
                      <exclude>org.apache.logging.log4j:*</exclude>
                      <exclude>org.xerial.snappy:*</exclude>
                      <exclude>com.google.code.findbugs:*</exclude>
                    </excludes>
                  </artifactSet>
                  <filters combine.children="append">
                    <filter>
                      <artifact>*:*</artifact>
                      <excludes>
                        <exclude>META-INF/versions/**</exclude>
                        <exclude>org/apache/flink/**</exclude>
                      </excludes>
                    </filter>
                    <!-- Native libraries for systems that no Flink cluster runs on. -->
                    <filter>
                      <artifact>*:*</artifact>
                      <excludes>
                        <exclude>**/*.dll</exclude>
                        <exclude>aix/**</exclude>
                        <exclude>freebsd/**</exclude>
                        <exclude>**/FreeBSD/**</exclude>
                        <exclude>%regex[(.*/)?[Ll]inux(-Musl)?/(?!amd64/|x86_64/|aarch64/).*[.]so]</exclude>
                      </excludes>
                    </filter>
                  </filters>
                  <!-- What Flink, or a Hadoop or AWS library beside it, has in another version. -->
                  <relocations>
                    <relocation>
                      <pattern>com.fasterxml.jackson.</pattern>
                      <shadedPattern>io.sheetberg.shaded.jackson.</shadedPattern>
                    </relocation>
                    <relocation>
                      <pattern>com.google.common.</pattern>
                      <shadedPattern>io.sheetberg.shaded.guava.</shadedPattern>
                    </relocation>
                    <relocation>
                      <pattern>org.apache.commons.</pattern>
                      <shadedPattern>io.sheetberg.shaded.commons.</shadedPattern>
                    </relocation>
                    <relocation>
                      <pattern>org.apache.hadoop.</pattern>
                      <shadedPattern>io.sheetberg.shaded.hadoop.</shadedPattern>
                    </relocation>
                    <relocation>
                      <pattern>org.apache.hc.</pattern>
                      <shadedPattern>io.sheetberg.shaded.hc.</shadedPattern>
                    </relocation>
                    <relocation>
                      <pattern>org.snakeyaml.</pattern>
                      <shadedPattern>io.sheetberg.shaded.snakeyaml.</shadedPattern>
                    </relocation>
                    <relocation>
                      <pattern>software.amazon.</pattern>
                      <shadedPattern>io.sheetberg.shaded.amazon.</shadedPattern>
                    </relocation>
                  </relocations>
                  <transformers>
                    <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                    <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                      <mainClass>io.sheetberg.job.graph.ClusterJob</mainClass>
                    </transformer>
                  </transformers>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
