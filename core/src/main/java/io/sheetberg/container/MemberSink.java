package io.sheetberg.container;

import java.io.IOException;
import java.io.InputStream;

/** Takes the members of one container. A name is as the container spells it, and may be hostile. */
interface MemberSink {
  /** A member's bytes, which are opened only if they are wanted. */
  @FunctionalInterface
  interface MemberBytes {
    InputStream open() throws IOException;
  }

  void add(String name, MemberBytes bytes);

  /** The sink for a container that is a part of this one's file and has no bytes of its own. */
  MemberSink nested(String name);
}
