package io.pandora.container;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.security.CodeSigner;

/** An entry that was found in a source. */
abstract class Hit {
  final Source source;
  final String name;

  Hit(Source source, String name) {
    this.source = source;
    this.name = name;
  }

  abstract URL url();

  abstract InputStream open() throws IOException;

  byte[] bytes() throws IOException {
    return Streams.read(open(), 0);
  }

  /** Known only after the bytes have been read. */
  CodeSigner[] signers() {
    return null;
  }
}
