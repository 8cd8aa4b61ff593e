<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.runnel</groupId>
    <artifactId>runnel-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>stream-api</artifactId>
  <name>Runnel API</name>
  <description>Stream, Sink, Channel and Pipeline: the one dependency an application declares.</description>

  <properties>
    <!-- Micrometer's jars are automatic modules. -->
    <lint.exceptions>,-requires-automatic</lint.exceptions>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.runnel</groupId>
      <artifactId>stream-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
      <version>${micrometer.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>context-propagation</artifactId>
      <version>${context-propagation.version}</version>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>
