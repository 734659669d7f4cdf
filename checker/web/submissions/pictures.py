"""Pictures of results. Most right answers look alike, so each image is stored once."""

import hashlib
import io
import threading
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import QuerySet

from checker.judge.pictures import Picture as Drawing
from checker.judge.pictures import pictures
from checker.judge.result import Result, Verdict
from checker.package import model
from checker.report.charts import trace_charts
from checker.report.feedback import Audience, shown_cases
from checker.web import limits
from checker.web.models import Image, Judgement, Picture, Trial
from sandbox.pool import Sandbox
from sokol_i18n import in_language

DELETED_AT_ONCE = 200
CHART_COLOURS = 64

_drawing_chart = threading.Lock()  # matplotlib keeps its settings in globals


@dataclass(frozen=True)
class Drawn:
    """Pictures that belong to no result yet, with those of their images that may be new."""

    pictures: Sequence[Picture] = ()
    images: Sequence[Image] = ()

    def store(self, **owner: Judgement | Trial) -> None:
        Image.objects.bulk_create(self.images, ignore_conflicts=True)
        Picture.objects.bulk_create(
            Picture(case=each.case, name=each.name, image_id=each.image_id, **owner)
            for each in self.pictures
        )


def draw(
    problem: model.Problem,
    program: model.Program,
    result: Result,
    box: Sandbox,
    language: str,
    *,
    chart: bool,
) -> Drawn:
    """Every open case, a few samples and a trace. No secret case is drawn, so none can be shown."""
    shown = shown_cases(problem, result, Audience.STUDENT)
    is_open = {case.name for case in problem.open_cases}
    others = [case for case in shown if case.name not in is_open]
    others.sort(key=lambda case: case.verdict is Verdict.AC)
    chosen = [case for case in shown if case.name in is_open]
    chosen += others[: max(1, limits.PICTURED_CASES - len(chosen))]
    with in_language(language):
        drawn = list(pictures(problem, program, chosen, box))
        if chart:
            with _drawing_chart:
                drawn += map(_with_few_colours, trace_charts({"": shown}, most=1))
    images = [Image(hashlib.sha256(p.data).hexdigest(), zlib.compress(p.data, 9)) for p in drawn]
    rows = [Picture(case=p.case, name=p.name, image=i) for p, i in zip(drawn, images, strict=True)]
    return Drawn(rows, images)


def _with_few_colours(chart: Drawing) -> Drawing:
    """A chart looks the same with a palette, and takes a quarter of the room."""
    from PIL.Image import open as open_image

    with open_image(io.BytesIO(chart.data)) as image:
        image.convert("RGB").quantize(CHART_COLOURS).save(
            file := io.BytesIO(), "PNG", optimize=True
        )
    return replace(chart, data=file.getvalue())


def image_bytes(picture: Picture) -> bytes:
    return zlib.decompress(picture.image.data)


def delete_with_pictures(owners: QuerySet[Judgement] | QuerySet[Trial]) -> int:
    """Deletes a batch of them, with the images that nothing else shows. Returns its size."""
    batch = owners.model._default_manager.filter(
        pk__in=list(owners.values_list("pk", flat=True)[:DELETED_AT_ONCE])
    )
    images = set(batch.values_list("pictures__image", flat=True))
    deleted = batch.only("pk").delete()[0]
    Image.objects.filter(pk__in=images, pictures=None).only("pk").delete()
    return deleted
