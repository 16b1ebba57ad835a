package io.sheetberg.conform.plan;

import io.sheetberg.conform.context.Delivery;
import io.sheetberg.conform.context.KnownColumns;
import io.sheetberg.conform.result.FileResult;
import java.util.List;

/**
 * Every decision about how one file is read. It holds none of the file's rows.
 *
 * @param known the tables' columns as they were when the plan was made
 * @param sheets in the file's order
 * @param result what reading the file by this plan gives
 */
public record FilePlan(
    Delivery delivery, KnownColumns known, List<SheetPlan> sheets, FileResult result) {}
