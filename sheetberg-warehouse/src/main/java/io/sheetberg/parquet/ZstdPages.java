package io.sheetberg.parquet;

import com.github.luben.zstd.Zstd;
import java.io.IOException;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Compresses a page in one call. Parquet's own codec loads Hadoop, and opens a stream a page. */
record ZstdPages(int level) implements BytesInputCompressor {
  @Override
  @SuppressWarnings("deprecation") // The other way to a page's bytes needs an allocator to manage.
  public BytesInput compress(BytesInput page) throws IOException {
    return BytesInput.from(Zstd.compress(page.toByteArray(), level));
  }

  @Override
  public CompressionCodecName getCodecName() {
    return CompressionCodecName.ZSTD;
  }

  @Override
  public void release() {}
}
