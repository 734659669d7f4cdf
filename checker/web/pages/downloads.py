"""Responses that carry somebody's file."""

import io
from collections.abc import Iterable, Sequence

from django.http import FileResponse, HttpRequest

from checker.course.spreadsheet import Cell, spreadsheet


def file_response(name: str, data: bytes | memoryview, *, inline: bool = False) -> FileResponse:
    """Whatever the file holds, it cannot act as a page of this site."""
    response = FileResponse(io.BytesIO(data), filename=name, as_attachment=not inline)
    response["Content-Security-Policy"] = (
        "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'"
    )
    return response


def csv_response(
    request: HttpRequest, name: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]
) -> FileResponse:
    return file_response(name, spreadsheet(header, rows, semicolons="semicolons" in request.GET))
