package org.apache.catalina;

public interface WebResourceRoot {
  WebResource getResource(String path);
}
