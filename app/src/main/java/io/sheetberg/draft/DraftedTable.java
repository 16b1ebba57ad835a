package io.sheetberg.draft;

import io.sheetberg.draft.columns.ColumnProposer;
import io.sheetberg.draft.groups.SheetGroup;
import io.sheetberg.draft.survey.SurveyedFile;
import io.sheetberg.draft.yaml.Proposal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A group of sheets with the contract that is proposed for it. */
public record DraftedTable(SheetGroup group, ColumnProposer fields, Proposal proposal) {
  /** Whether a dry run gave it other sheets than its own. */
  boolean takesWrongSheets(List<SurveyedFile> trial) {
    Set<List<String>> taken = new HashSet<>();
    for (SurveyedFile file : trial) {
      file.tables().stream()
          .filter(counts -> counts.table().equals(proposal.table()))
          .forEach(counts -> taken.add(List.of(file.path(), counts.sheet())));
    }
    return !taken.equals(places());
  }

  /** Whether the header that it expects has turned another table of a sheet into titles. */
  boolean losesTables(List<SurveyedFile> survey, List<SurveyedFile> trial) {
    Map<List<String>, LongSummaryStatistics> before = records(survey);
    Map<List<String>, LongSummaryStatistics> now = records(trial);
    for (List<String> place : places()) {
      LongSummaryStatistics had = before.get(place);
      LongSummaryStatistics has = now.get(place);
      if (had != null
          && has != null
          && has.getCount() < had.getCount()
          && has.getSum() < had.getSum()) {
        return true;
      }
    }
    return false;
  }

  /** The records of the tables on each file's sheets. */
  private static Map<List<String>, LongSummaryStatistics> records(List<SurveyedFile> files) {
    Map<List<String>, LongSummaryStatistics> records = new HashMap<>();
    for (SurveyedFile file : files) {
      for (SurveyedFile.TableCounts counts : file.tables()) {
        records
            .computeIfAbsent(
                List.of(file.path(), counts.sheet()), key -> new LongSummaryStatistics())
            .accept(counts.valid() + counts.invalid());
      }
    }
    return records;
  }

  /**
   * Takes the type off each column that made a record invalid which loads without a contract.
   *
   * @param survey the files without the contract
   * @param trial the files with it
   */
  DraftedTable loosened(List<SurveyedFile> survey, List<SurveyedFile> trial) {
    Map<List<String>, Long> invalidBefore = invalid(survey);
    Map<List<String>, Long> invalidNow = invalid(trial);
    Set<String> rejecting = new HashSet<>();
    for (SurveyedFile file : trial) {
      for (SurveyedFile.TableCounts counts : file.tables()) {
        List<String> place = List.of(file.path(), counts.sheet());
        if (counts.table().equals(proposal.table())
            && invalidNow.getOrDefault(place, 0L) > invalidBefore.getOrDefault(place, 0L)) {
          rejecting.addAll(counts.rejectingColumns());
        }
      }
    }
    List<Proposal.Field> loose =
        proposal.fields().stream()
            .map(field -> rejecting.contains(field.name()) ? field.untyped() : field)
            .toList();
    return new DraftedTable(group, fields, proposal.withFields(loose));
  }

  /** The invalid records of each file and sheet. */
  private static Map<List<String>, Long> invalid(List<SurveyedFile> files) {
    Map<List<String>, Long> invalid = new HashMap<>();
    for (SurveyedFile file : files) {
      file.tables()
          .forEach(
              counts ->
                  invalid.merge(List.of(file.path(), counts.sheet()), counts.invalid(), Long::sum));
    }
    return invalid;
  }

  private Set<List<String>> places() {
    return group.sheets().stream()
        .map(sheet -> List.of(sheet.file(), sheet.sheet()))
        .collect(Collectors.toSet());
  }
}
