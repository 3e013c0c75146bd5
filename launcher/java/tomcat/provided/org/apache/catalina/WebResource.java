package org.apache.catalina;

public interface WebResource {
  byte[] getContent();

  String getCanonicalPath();

  boolean isDirectory();
}
