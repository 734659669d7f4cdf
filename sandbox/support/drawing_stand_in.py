"""Takes the place of a library that only shows things, such as matplotlib, under that name.

Every call works and draws nothing. What a program computes with it is either real, as is all that
pylab lends from numpy, or refused by name as soon as the program relies on the answer.
"""

import builtins
import sys
from importlib.machinery import ModuleSpec
from typing import Any

_PYPLOT = """Annotation Arrow Artist AutoLocator Axes Button Circle Figure FixedFormatter
FixedLocator FormatStrFormatter FuncFormatter GridSpec Line2D LinearLocator LogLocator MaxNLocator
MultipleLocator Normalize NullFormatter NullLocator Polygon Rectangle ScalarFormatter Slider Subplot
Text acorr annotate arrow autoscale axes axhline axhspan axis axline axvline axvspan bar bar_label
barh box boxplot broken_barh cla clabel clf clim close cm colorbar colormaps connect contour
contourf cycler delaxes disconnect draw ecdf errorbar eventplot figimage figlegend fignum_exists
figtext figure fill fill_between fill_betweenx gca gcf get_backend get_cmap get_current_fig_manager
get_fignums getp ginput gray grid hexbin hist hist2d hlines hot imread imsave imshow interactive
ioff ion isinteractive jet legend locator_params loglog margins matplotlib matshow minorticks_off
minorticks_on pause pcolor pcolormesh pie plot polar psd quiver rc rcParams rc_context rcdefaults
savefig sca scatter semilogx semilogy set_cmap setp show specgram spy stackplot stairs stem step
streamplot style subplot subplot2grid subplot_mosaic subplots subplots_adjust suptitle
switch_backend table text tick_params ticklabel_format tight_layout title tricontour tricontourf
tripcolor triplot twinx twiny violinplot viridis vlines waitforbuttonpress xcorr xkcd xlabel xlim
xscale xticks ylabel ylim yscale yticks"""
# What `from MODULE import *` gives, by the last part of the module's name.
_EXPORTS = {
    "pyplot": _PYPLOT,
    "pylab": f"{_PYPLOT} mpl plt",
    "matplotlib": "cm colormaps colors get_backend interactive rc rcParams rc_context use",
    "animation": "ArtistAnimation FFMpegWriter FuncAnimation PillowWriter writers",
    "patches": "Arc Arrow Circle ConnectionPatch Ellipse FancyArrow FancyArrowPatch FancyBboxPatch "
    "Patch PathPatch Polygon Rectangle RegularPolygon Wedge",
    "mplot3d": "Axes3D",
    "display": "HTML Image Latex Markdown Math SVG Video clear_output display",
    "ipywidgets": "Button Checkbox Dropdown FloatLogSlider FloatSlider HBox IntProgress IntSlider "
    "Label Layout Output VBox fixed interact interact_manual interactive widgets",
}
# pylab leaves these as Python has them, though numpy has functions of the same names.
_BUILT_IN = {"abs", "bool", "bytes", "max", "min", "pow", "round"}
# How many items a result has, for `low, high = ax.get_xlim()`. Any other has one.
_RESULTS: dict[tuple[int, ...], str] = {
    (2,): """xlim ylim clim get_xlim get_ylim get_zlim get_clim set_xlim set_ylim set_zlim
    get_xlim3d get_ylim3d get_zlim3d get_xbound get_ybound get_view_interval get_data_interval
    xticks yticks rgrids thetagrids margins get_legend_handles_labels legend_elements
    get_size_inches get_width_height print_to_buffer get_data get_xy get_center get_position xy
    center size p0 p1 intervalx intervaly transform transform_point subplot_mosaic triplot psd""",
    (3,): "stem errorbar get_data_3d to_rgb hex2color rgb_to_hsv hsv_to_rgb proj_transform shape",
    (4,): """axis get_extent bounds extents hist2d specgram acorr xcorr to_rgba get_facecolor
    get_edgecolor""",
    (2, 2): "get_points",
    (10,): "color_palette",
}
_SHAPES = {name: shape for shape, names in _RESULTS.items() for name in names.split()}
_COLOUR_MAPS = "cm", "cmap", "get_cmap", "colormaps", "ListedColormap", "LinearSegmentedColormap"
# The parts of matplotlib that a program could do its own geometry with.
_GEOMETRY = f"transforms path tri bezier mlab Bbox Path Triangulation {_EXPORTS['patches']}".split()
_TESTS = "contains", "overlaps", "intersects"  # parts of methods' names
_OF_THE_DRAWING = "axes", "figure", "get_visible", "get_label"  # what else a shape may be asked


class Anything:
    """A module, figure, set of axes, setting or result."""

    _name = ""  # by which it was reached
    _shape: tuple[int, ...] = ()  # of the items in it
    _is_axes = False  # only then does numpy see that shape; as one item it fits any array
    _gives_colours = False  # one for each number that it is called with
    _geometry = ""  # the name of the part in _GEOMETRY that it comes from
    _question = ""  # the name of what it should be the answer to, if that is geometry

    def __init__(self, *_arguments: object, **_options: object):
        pass

    def _with(self, **changes: object) -> "Anything":
        made = Anything()
        made._shape, made._geometry, made._question = self._shape, self._geometry, self._question
        vars(made).update(_is_axes=self._is_axes, _gives_colours=self._gives_colours)
        vars(made).update(changes)
        return made

    def __mro_entries__(self, _bases: object) -> tuple[type]:
        return (Anything,)  # a program's class may derive from one of the library's

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if name == "shape" and self._shape:
            return self._shape
        if name == "size" and self._is_axes:
            return len(self.flat)
        found = self._with(_name=name, _shape=_SHAPES.get(name, self._shape))
        found._gives_colours = name in _COLOUR_MAPS or (self._gives_colours and name not in _SHAPES)
        if name in ("flat", "flatten", "ravel", "reshape") and len(self._shape) == 2:
            found._shape = (self._shape[0] * self._shape[1],)
        elif name == "colors" and self._gives_colours:
            found._shape = (256, 3)
        elif name == "T":
            found._shape = self._shape[::-1]
        elif name == "subplots" and self._name in ("pyplot", "pylab"):
            found._name = "figure_and_subplots"
        is_asked = self._geometry and name.islower() and name not in _OF_THE_DRAWING
        if name in _GEOMETRY:
            found._geometry = name
        elif any(word in name for word in _TESTS) or (is_asked and not self._question):
            found._question = f"{self._geometry}.{name}".lstrip(".")
        return found

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        if self._name == "hist":
            return (*_histogram(*arguments, **options), Anything())
        if self._name in ("figure_and_subplots", "subplots", "subfigures"):
            grid = _grid(*arguments, **options)
            axes = self._with(_shape=grid, _is_axes=bool(grid))
            return (Anything(), axes) if self._name == "figure_and_subplots" else axes
        if self._name in ("plot", "semilogx", "semilogy", "loglog") and len(arguments) > 3:
            values = sum(not isinstance(each, str) for each in arguments)
            return self._with(_shape=(values // 2,))  # a line for each x and y
        if self._name == "pie":
            return self._with(_shape=(3 if options.get("autopct") else 2,))
        if self._name in ("bar", "barh"):
            return self._with(_shape=_one_for_each(*arguments))
        if self._gives_colours:
            return self._with(_shape=(*_one_for_each(*arguments), 4))
        return self._with()

    def _made_up(self, value: Any) -> Any:
        """It will do for laying out a drawing that is never drawn."""
        if self._question:
            raise NotImplementedError(
                f"{self._question} has no answer here, since matplotlib only pretends to draw"
            )
        return value

    def __len__(self) -> int:
        return self._shape[0] if self._shape else int(self._made_up(1))

    def __iter__(self) -> Any:
        return iter([self[0]] * len(self))

    def __getitem__(self, key: object) -> "Anything":
        keys = key if isinstance(key, tuple) else (key,)
        try:
            pairs = zip(self._shape, keys)  # noqa: B905
            sliced = [len(range(size)[each]) for size, each in pairs if isinstance(each, slice)]
        except TypeError:  # its bounds come from the drawing too
            sliced = []
        shape = (*sliced, *self._shape[len(keys) :])
        return self._with(
            _shape=shape if all(shape) else (), _is_axes=self._is_axes and bool(shape)
        )

    def __array__(self, *_arguments: object, **_options: object) -> Any:
        import numpy as np

        array = np.empty(self._shape if self._is_axes else (), object)
        array.fill(self._with(_shape=(), _is_axes=False))
        return array

    def __bool__(self) -> bool:
        return bool(self._made_up(True))

    def __int__(self) -> int:
        return int(self._made_up(1))

    __index__ = __int__

    def __float__(self) -> float:
        return float(self._made_up(1))

    def __eq__(self, other: object) -> bool:
        return bool(self._made_up(self is other))

    __hash__ = object.__hash__

    def _itself(self, *_arguments: object, **_options: object) -> "Anything":
        return self

    def __exit__(self, *_error: object) -> None:
        pass

    __setitem__ = __delitem__ = __enter__ = __or__ = __ror__ = _itself
    __add__ = __sub__ = __mul__ = __truediv__ = _itself  # as in bar.get_x() + bar.get_width() / 2
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __neg__ = _itself
    __floordiv__ = __mod__ = __rmod__ = __pow__ = __abs__ = __round__ = _itself
    __lt__ = __le__ = __gt__ = __ge__ = _itself  # as in max(low, ax.get_ylim()[1])

    def __format__(self, spec: str = "") -> str:
        return f"<{self._question or 'not drawn'}>"

    __repr__ = __format__


def _grid(
    nrows: int = 1, ncols: int = 1, squeeze: bool = True, **_options: object
) -> tuple[int, ...]:
    return tuple(count for count in (nrows, ncols) if count > 1 or not squeeze)


def _one_for_each(values: Any = 0, *_others: object) -> tuple[int, ...]:
    """The shape of a result with an item for each of the values; none for a lone value."""
    try:
        return () if isinstance(values, (str, Anything)) else (len(values),)
    except TypeError:
        return ()


def _histogram(
    x: Any = (), bins: Any = None, range: Any = None, *_more: object, **options: Any
) -> Any:
    """The counts and the bins' edges."""
    try:
        import numpy as np

        given = {name: options[name] for name in ("density", "weights") if name in options}
        counts, edges = np.histogram(x, 10 if bins is None else bins, range, **given)
        if np.ndim(x) == 1 and not options.get("cumulative"):
            return counts.astype(float), edges
    except (ImportError, TypeError, ValueError):
        pass
    unknown = Anything()._with(_question="hist")
    return unknown, unknown


class Submodules:
    """Finds and loads every module under the library."""

    def find_spec(self, name: str, *_where: object) -> Any:
        if name.partition(".")[0] in (__name__, "mpl_toolkits"):
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> Anything:
        return Anything()

    def exec_module(self, module: Anything) -> None:
        name = module.__spec__.name.rpartition(".")[2]
        module._name, module._geometry = name, name if name in _GEOMETRY else ""
        module._gives_colours = name in _COLOUR_MAPS
        lent = _lent_by_pylab() if name == "pylab" else {}
        if hasattr(builtins, "get_ipython"):  # a notebook's magics must still reach the launcher
            vars(module).update(get_ipython=builtins.get_ipython)
        vars(module).update(lent, __all__=[*_EXPORTS.get(name, "").split(), *lent])


def _lent_by_pylab() -> dict[str, object]:
    import datetime

    try:
        import numpy as np
    except ImportError:  # it is not among the program's libraries, but drawing is
        return {}

    lent: dict[str, object] = {"np": np, "datetime": datetime}
    for part in (np, np.fft, np.random, np.linalg):
        # numpy's other parts, such as its tests, are slow to load and nobody uses them this way.
        lent |= {name: value for name, value in vars(part).items() if name in part.__all__}
    lent |= {"fft": np.fft.fft, "linalg": np.linalg}
    return {name: lent[name] for name in lent.keys() - _BUILT_IN if not name.startswith("_")}


if not __package__:  # it has been copied beside a program
    sys.meta_path.insert(0, Submodules())
    del sys.modules[__name__]
    __import__(__name__)
