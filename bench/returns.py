"""Unpivots a folder of workbooks to CSV with openpyxl and pandas, on every core.

usage: returns.py FOLDER OUTPUT
"""

import sys
from multiprocessing import Pool
from pathlib import Path

import openpyxl
import pandas


def convert(source: Path, output: Path) -> None:
    # openpyxl's read-only mode is faster, but does not read comments.
    sheet = openpyxl.load_workbook(source, data_only=True).active
    header, *rows = sheet.values
    wide = pandas.DataFrame(rows, columns=header)
    values = wide.melt(id_vars="line", var_name="measure", value_name="amount").dropna()
    values.assign(source_file=source.name).to_csv(output / f"{source.stem}.values.csv", index=False)
    comments = pandas.DataFrame(
        [
            (source.name, cell.row, cell.column_letter, cell.comment.text)
            for row in sheet.iter_rows()
            for cell in row
            if cell.comment
        ],
        columns=["source_file", "source_row", "source_column", "content"],
    )
    comments.to_csv(output / f"{source.stem}.comments.csv", index=False)


if __name__ == "__main__":
    folder, target = map(Path, sys.argv[1:])
    with Pool() as pool:
        pool.starmap(convert, [(source, target) for source in folder.glob("*.xlsx")])
