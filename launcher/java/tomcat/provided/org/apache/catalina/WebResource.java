package org.apache.catalina;

public interface WebResource {
  byte[] getContent();
}
