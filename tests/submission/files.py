"""Makes what students submit: folders, zips and notebooks."""

import io
import json
import stat
import tarfile
import zipfile

READ = "a, b = map(int, input().split())\n"
RIGHT = READ + "print(a + b)\n"
WRONG = READ + "print(a - b)\n"
GO = 'package main\nimport "fmt"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(%s) }\n'
PYCHARM = (
    "def print_hi(name):\n    print(f'Hi, {name}')\nif __name__ == '__main__':\n    print_hi('P')"
)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def zipped(files, links=None):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
        for name, target in (links or {}).items():
            info = zipfile.ZipInfo(name)
            info.external_attr = (stat.S_IFLNK | 0o777) << 16
            archive.writestr(info, target)
    return data.getvalue()


def tarred(files, links=None):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz", compresslevel=1) as archive:
        for name, text in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(text)
            archive.addfile(info, io.BytesIO(text.encode()))
        for name, target in (links or {}).items():
            info = tarfile.TarInfo(name)
            info.type, info.linkname = tarfile.LNKTYPE, target
            archive.addfile(info)
    return data.getvalue()


def notebook(*code):
    cells = [{"cell_type": "markdown", "metadata": {}, "source": ["# Lab"]}]
    for text in code:
        cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        cells.append(cell | {"source": text.splitlines(keepends=True)})
    return json.dumps({"nbformat": 4, "nbformat_minor": 0, "metadata": {}, "cells": cells})
