"""Takes the place of a library that only shows things, such as matplotlib, under that name.

Every call works and draws nothing. pylab also lends all of numpy, and that part is real.
"""

import dis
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


class Anything:
    """A module, figure, set of axes, setting or result."""

    _shape: tuple[int, ...] = ()  # of an array of axes

    def __init__(self, *_arguments: object, _shape: tuple[int, ...] = (), **_options: object):
        self._shape = _shape

    def __mro_entries__(self, _bases: object) -> tuple[type]:
        return (Anything,)  # a program's class may derive from one of the library's

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if name in ("flat", "flatten", "ravel") and len(self._shape) == 2:
            return Anything(_shape=(self._shape[0] * self._shape[1],))
        if name == "subplots":  # pyplot's gives a figure too, and a figure's only the axes
            return subplots if "__spec__" in vars(self) else axes
        return self

    def __call__(self, *_arguments: object, **_options: object) -> "Anything":
        return Anything(_shape=self._shape)

    def __iter__(self) -> Any:
        # In `low, high = ax.get_xlim()`, the caller's instruction says how many items it wants.
        caller = sys._getframe(1)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        if dis.opname[operation] != "UNPACK_SEQUENCE":
            count = len(self)
        return iter([Anything(_shape=self._shape[1:])] * count)

    def __getitem__(self, key: object) -> "Anything":
        return Anything(_shape=self._shape[1:])

    def __len__(self) -> int:
        return (self._shape or (1,))[0]

    def __array__(self, *_arguments: object, **_options: object) -> Any:
        import numpy as np

        (array := np.empty(self._shape, object)).fill(Anything())
        return array

    def __int__(self) -> int:
        return 1

    def __float__(self) -> float:
        return 1.0

    def _itself(self, *_arguments: object, **_options: object) -> "Anything":
        return self

    def __exit__(self, *_error: object) -> None:
        pass

    __setitem__ = __delitem__ = __enter__ = __or__ = __ror__ = _itself
    __add__ = __sub__ = __mul__ = __truediv__ = _itself  # as in bar.get_x() + bar.get_width() / 2
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __neg__ = _itself
    __floordiv__ = __pow__ = __abs__ = __round__ = _itself
    __lt__ = __le__ = __gt__ = __ge__ = _itself  # as in max(low, ax.get_ylim()[1])

    def __format__(self, spec: str) -> str:
        return ""


def axes(nrows: int = 1, ncols: int = 1, **_options: object) -> Anything:
    return Anything(_shape=tuple(count for count in (nrows, ncols) if count > 1))


def subplots(*sizes: int, **options: Any) -> tuple[Anything, Anything]:
    return Anything(), axes(*sizes, **options)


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
        lent = _lent_by_pylab() if name == "pylab" else {}
        vars(module).update(lent, __all__=[*_EXPORTS.get(name, "").split(), *lent])


def _lent_by_pylab() -> dict[str, object]:
    import datetime

    import numpy as np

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
