"""Reads an export of attempts."""

import csv
import io


def rows_of(export):
    return list(csv.DictReader(io.StringIO(export.decode("utf-8-sig"), newline=""), delimiter=";"))
