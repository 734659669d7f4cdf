"""Keeps each problem to its assignment's list of libraries.

A version of a problem holds one list, and every result belongs to a version. So no result serves
under another list, and a new list comes into force as any new version does.
"""

from checker.package.libraries import narrowed
from checker.web.models import Assignment, Attachment, FinalSet, Package, Problem
from checker.web.problems.package_store import problem_of


def wanted_libraries(problem: Problem) -> list[str] | None:
    lists = Assignment.objects.filter(tasks__problem=problem).values_list("libraries", flat=True)
    return lists.first()


def keeps_to(package: Package, libraries: list[str] | None) -> bool:
    """Whether the version allows just what it would allow under that list."""
    if package.libraries == libraries:
        return True
    return narrowed(problem := problem_of(package), libraries).libraries == problem.libraries


def with_wanted_libraries(package: Package) -> Package:
    """The version itself, or one that differs from it only in its list."""
    problem, wanted = package.problem, wanted_libraries(package.problem)
    twins = problem.packages.filter(archive=package.archive_id, state=Package.State.VERIFIED)
    for each in (package, *sorted(twins, key=lambda twin: twin.pk != problem.live_id)):
        if keeps_to(each, wanted):
            return each
    own = ("id", "created", "libraries", "final_set_id")
    shared = (field.attname for field in Package._meta.fields if field.attname not in own)
    new = Package.objects.create(libraries=wanted, **{n: getattr(package, n) for n in shared})
    Attachment.objects.bulk_create(
        Attachment(package=new, name=each.name, data=each.data)
        for each in package.attachments.all()
    )
    if (cases := package.final_set) and cases.archive_id:  # the same cases, with no results yet
        new.final_set = FinalSet.objects.create(
            package=new,
            salt=cases.salt,
            archive_id=cases.archive_id,
            case_count=cases.case_count,
            scale=cases.scale,
        )
        new.save(update_fields=["final_set"])
    return new
