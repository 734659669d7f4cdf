"""A statement as a web page of its own."""

from html import escape

from checker.package.model import Problem
from checker.report.statement.assemble import Statement, limits_line, statement_html

STYLE = """
body { font: 17px/1.55 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 1rem }
img { display: block; max-width: 100%; margin: auto }
pre { background: #f3f4f6; padding: .6rem .8rem; overflow-x: auto }
table { border-collapse: collapse }
td, th { border: 1px solid #ccc; padding: .2rem .6rem }
math { font-family: "Cambria Math", "STIX Two Math", "Latin Modern Math", "DejaVu Math TeX Gyre",
  "Noto Sans Math", math }
math[display=block] { margin: 1rem 0 }
"""


def statement_page(problem: Problem, statement: Statement) -> str:
    title, language = escape(statement.title), statement.language
    return (
        f'<!doctype html>\n<html lang="{language}">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width">\n'
        f"<title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n"
        f"<p>{limits_line(problem, language)}</p>\n{statement_html(problem, language)}</html>"
    )
