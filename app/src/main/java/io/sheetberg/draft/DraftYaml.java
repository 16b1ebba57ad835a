package io.sheetberg.draft;

import static io.sheetberg.terminal.TerminalText.count;
import static io.sheetberg.terminal.TerminalText.number;

import io.sheetberg.contract.ConfigEditor;
import io.sheetberg.draft.yaml.ContractsYaml;
import io.sheetberg.draft.yaml.Proposal;
import java.util.ArrayList;
import java.util.List;

/** A draft as the text of a {@code sheetberg.yaml}, with its findings as comments. */
public final class DraftYaml {

  private static final int MOST_FILES_LISTED = 50;

  private DraftYaml() {}

  public static String of(Draft draft) {
    return ContractsYaml.write(introduction(draft), draft.locale(), proposals(draft));
  }

  /** The text of a configuration, with the draft's contracts after its own. */
  public static String addedTo(String yaml, Draft draft) {
    return ConfigEditor.withContracts(yaml, ContractsYaml.tables(proposals(draft)));
  }

  /** How many questions the contracts' comments ask. */
  public static long questions(Draft draft) {
    return ContractsYaml.tables(proposals(draft))
        .lines()
        .filter(line -> line.contains("# " + Proposal.CHECK))
        .count();
  }

  /** The contracts, each with a note on its dry run. */
  private static List<Proposal> proposals(Draft draft) {
    return draft.contracts().stream().map(DraftYaml::withTrialNotes).toList();
  }

  private static List<String> introduction(Draft draft) {
    List<String> notes = new ArrayList<>();
    notes.add(
        "Contracts drafted from %s. They load as they stand; each CHECK needs a person's answer."
            .formatted(count(draft.files(), "file")));
    notes.add(
        "Sheets that no contract claims load under derived names. To leave a table out, delete its"
            + " contract and set `unmatched: ignore`.");
    list(
        notes,
        "No contract is proposed for these, which lack headers or cannot be told from other sheets:",
        draft.unclaimedSheets());
    list(
        notes,
        "These hold several tables, and a contract takes only the largest:",
        draft.sheetsWithSeveralTables());
    list(notes, "No table was found in:", draft.filesWithoutTable());
    list(
        notes,
        Proposal.CHECK + "these would fail or be held:",
        draft.problems().stream().map(file -> file.path() + ": " + file.message()).toList());
    return notes;
  }

  private static void list(List<String> notes, String lead, List<String> items) {
    if (!items.isEmpty()) {
      notes.addAll(List.of("", lead));
      items.stream().limit(MOST_FILES_LISTED).forEach(item -> notes.add("  " + item));
      if (items.size() > MOST_FILES_LISTED) {
        notes.add("  and " + number(items.size() - MOST_FILES_LISTED) + " more");
      }
    }
  }

  private static Proposal withTrialNotes(Draft.TriedContract tried) {
    Proposal proposal = tried.table().proposal();
    List<String> notes = new ArrayList<>(proposal.notes());
    notes.add(
        "Tried on %s: %s valid, %s invalid."
            .formatted(
                count(tried.files(), "file"), number(tried.valid()), number(tried.invalid())));
    Draft.FileProblem error = tried.firstError();
    if (error != null) {
      notes.add("The first is in " + error.path() + ", " + error.message());
    }
    return proposal.withNotes(notes);
  }
}
