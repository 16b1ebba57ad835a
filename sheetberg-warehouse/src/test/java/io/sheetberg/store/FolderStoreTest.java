package io.sheetberg.store;

class FolderStoreTest extends StoreSuite {
  @Override
  protected String newLocation() {
    return scratch.resolve("store").toString();
  }
}
