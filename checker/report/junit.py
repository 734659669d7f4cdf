"""Verifications as JUnit XML: a suite for each package, and a test for each check."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from checker.report.escape import visible
from checker.report.verification import Check, Finding, Verification


def junit_xml(verifications: Sequence[Verification]) -> bytes:
    root = Element("testsuites", name="sokol verify")
    for verification in verifications:
        name = visible(verification.problem)
        suite = SubElement(root, "testsuite", name=name, time=f"{verification.seconds:.3f}")
        suite.extend([_test(name, check) for check in verification.checks])
        _count(suite)
    _count(root)
    indent(root)
    xml: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return xml + b"\n"


def _test(problem: str, check: Check) -> Element:
    test = Element("testcase", classname=problem, name=visible(check.name))
    if faults := check.of("fault"):
        headline = _text(faults).partition("\n")[0]
        SubElement(test, "failure", message=headline).text = _text(faults)
    elif skipped := check.of("skipped"):
        SubElement(test, "skipped", message=_text(skipped))
    if warnings := check.of("warning"):
        SubElement(test, "system-out").text = _text(warnings)
    return test


def _text(findings: Sequence[Finding]) -> str:
    # XML cannot hold most control characters, even escaped.
    return visible("\n".join(map(str, findings)))


def _count(element: Element) -> None:
    for attribute, tag in (("tests", "testcase"), ("failures", "failure"), ("skipped", "skipped")):
        element.set(attribute, str(len(list(element.iter(tag)))))
