package io.sheetberg.cli;

import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.mcp.AssistantServer;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "mcp",
    description =
        "Serves the tables to an assistant, read-only, over the Model Context Protocol on standard input and output.",
    footer = "  sheetberg mcp --warehouse /data/warehouse --config /data/sheetberg.yaml")
final class McpCommand implements Callable<Integer> {
  @Mixin private LocationOptions locations;

  @Override
  public Integer call() throws InterruptedException {
    // A mistake in the set-up ends the command, where the assistant's log shows it.
    Warehouse.open(locations.settings().warehouse()).close();
    AssistantServer.serve(
        locations::uncheckedSettings, Sheetberg.version(), System.in, Exit.standardOutput());
    return Sheetberg.DONE;
  }
}
