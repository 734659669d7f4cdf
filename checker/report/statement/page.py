"""A statement or an editorial as a web page of its own."""

from html import escape
from pathlib import Path

from checker.package.model import Problem
from checker.report.statement.assemble import Statement, body_html, subtitle

FORMULA_STYLE = Path(__file__).parents[1] / "static/report/statement.css"
STYLE = """
body { font: 17px/1.55 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 1rem }
img { display: block; max-width: 100%; margin: auto }
pre { background: #f3f4f6; padding: .6rem .8rem; overflow-x: auto }
table { border-collapse: collapse; display: block; overflow-x: auto }
td, th { border: 1px solid #ccc; padding: .2rem .6rem }
"""


def statement_page(problem: Problem, statement: Statement) -> str:
    title, style = escape(statement.title), STYLE + FORMULA_STYLE.read_text(encoding="utf-8")
    return (
        f'<!doctype html>\n<html lang="{statement.language}">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width">\n'
        f'<title>{title}</title>\n<style>{style}</style>\n<body class="statement">\n'
        f"<h1>{title}</h1>\n<p>{subtitle(problem, statement)}</p>\n"
        f"{body_html(problem, statement)}</html>"
    )
