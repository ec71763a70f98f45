<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>rubricate</groupId>
  <artifactId>norconex-benchmark</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>com.norconex.collectors</groupId>
      <artifactId>norconex-importer</artifactId>
      <version>3.1.0</version>
      <exclusions>
        <!-- An image codec that Maven's default repository lacks, and that titles do not use. -->
        <exclusion>
          <groupId>edu.ucar</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
