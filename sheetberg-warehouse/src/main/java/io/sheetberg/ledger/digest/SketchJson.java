package io.sheetberg.ledger.digest;

import com.fasterxml.jackson.databind.util.StdConverter;
import io.sheetberg.conform.result.SheetResult;
import io.sheetberg.conform.result.Sketch;
import java.nio.ByteBuffer;

/** A {@link Sketch} in JSON: its hashes as big-endian bytes, which Jackson writes in Base64. */
final class SketchJson {
  private SketchJson() {}

  static final class ToBytes extends StdConverter<Sketch, byte[]> {
    @Override
    public byte[] convert(Sketch sketch) {
      ByteBuffer bytes = ByteBuffer.allocate(sketch.size() * Integer.BYTES);
      bytes.asIntBuffer().put(sketch.hashes());
      return bytes.array();
    }
  }

  static final class FromBytes extends StdConverter<byte[], Sketch> {
    @Override
    public Sketch convert(byte[] bytes) {
      int[] hashes = new int[bytes.length / Integer.BYTES];
      ByteBuffer.wrap(bytes).asIntBuffer().get(hashes);
      // The capacity is not stored: it is the ledger's, or that of a sketch fresh from a worker.
      int stored = SheetFingerprint.STORED_HASHES;
      return Sketch.of(hashes, hashes.length <= stored ? stored : SheetResult.SKETCH_SIZE);
    }
  }
}
