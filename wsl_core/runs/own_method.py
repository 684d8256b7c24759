"""Makes a method of a user's own estimator, with controls for its simple parameters."""

import hashlib
import inspect
import marshal
import math
import pkgutil
import re
import sys
import typing
from functools import cached_property
from pathlib import Path
from types import NoneType
from typing import Any, Literal

import joblib

from wsl_core.core.settings import AUTO, Choice, Control, LogSlider, Setting, Slider, Word
from wsl_core.core.steps import has_steps
from wsl_core.runs.method import Method
from wsl_core.runtime.failures import FAILURES, reason_for

# The page has its own seed, and shares the cores out itself.
_NOT_SETTINGS = ("random_state", "n_jobs", "verbose")
_REACH = 1000  # of a number's slider, as a factor on either side of its default


def load_method(spec: str) -> Method:
    """From module:Class. As with `python -m`, the module may be in the working folder."""
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    module, _, name = spec.partition(":")
    if module.endswith(".py") or not all(map(str.isidentifier, [*module.split("."), name])):
        raise ValueError(
            f"Cannot load {spec}: write module:Class, such as mine:Voter for a class Voter in a "
            "file mine.py in this folder."
        )
    try:
        estimator = pkgutil.resolve_name(spec)
    except (ModuleNotFoundError, AttributeError) as error:
        raise ValueError(f"Cannot load {spec}: {error}.") from None
    except FAILURES as error:
        raise ValueError(f"Cannot load {spec}: {reason_for(error)}") from None
    can_fit = hasattr(estimator, "fit") or has_steps(estimator)
    if not (inspect.isclass(estimator) and can_fit and hasattr(estimator, "predict")):
        raise ValueError(f"{spec} must be a class with `predict`, and with `fit` or `steps`.")
    try:
        inspect.signature(estimator).bind()
    except TypeError as error:
        raise ValueError(f"Every parameter of {spec} needs a default: {error}.") from None
    return method_of(estimator)


def method_of(estimator: type) -> Method:
    name, parameters = estimator.__name__, inspect.signature(estimator).parameters
    try:
        hints = typing.get_type_hints(inspect.getattr_static(estimator, "__init__"))
    except (NameError, TypeError):  # annotations that only a type checker can read
        hints = {}
    settings = tuple(
        # The prefix keeps a parameter such as p from meaning the page's own control.
        Setting(f"{name.lower()}_{argument}", control, argument)
        for argument, parameter in parameters.items()
        if argument not in _NOT_SETTINGS
        and (control := _control(argument, parameter.default, hints.get(argument), name))
    )
    summary = " ".join(re.split(r"\n\s*\n", (estimator.__doc__ or "").strip())[0].split())
    if summary.startswith(f"{name}("):  # a dataclass with no docstring gets its signature as one
        summary = ""
    return Method(name, estimator, summary or f"Your own, from {estimator.__module__}.", settings)


def digest_of_source(estimator: type) -> str:
    """Changes when the class or a base is edited. In a notebook, only functions have a source."""
    parts = []
    for name, member in inspect.getmembers(estimator):
        if isinstance(member, property):
            member = member.fget
        elif isinstance(member, cached_property):
            member = member.func
        if inspect.isroutine(member):
            parts.append(_source_of(member))
        elif not name.startswith("__"):
            parts.append(f"{name} = {_content_of(member)}")
    lasting = re.sub(r" at 0x\w+", "", "".join(parts))  # an address differs from run to run
    return hashlib.blake2b(lasting.encode(), digest_size=6).hexdigest()


def _content_of(value: Any) -> str:
    """A repr alone cuts long arrays short, and lists a set in another order at each run."""
    try:
        return str(joblib.hash(value))
    except FAILURES:  # it cannot be pickled, as a lambda or a lock cannot
        return repr(value)


def _source_of(function: Any) -> str:
    try:
        return inspect.getsource(function)
    except TypeError:  # it is built in
        return ""
    except OSError:  # typed at a plain prompt. Later versions of marshal differ from run to run
        typed = inspect.unwrap(function)
        return repr([marshal.dumps(typed.__code__, 2), typed.__defaults__, typed.__kwdefaults__])


def _control(label: str, default: Any, hint: Any, owner: str) -> Control | None:
    help = f"The parameter `{label}` of `{owner}`. Its default is `{default!r}`."
    if isinstance(default, bool):
        meanings = {"yes": True, "no": False}
        return Choice(label, ("yes", "no"), "yes" if default else "no", help, meanings=meanings)
    if typing.get_origin(hint) is Literal and default in typing.get_args(hint):
        named = {str(each): each for each in typing.get_args(hint)}
        return Choice(label, tuple(named), str(default), help, folded=True, meanings=named)
    if isinstance(default, str):
        word = Word(label, default, help)
        return word if word.allows(default) else None
    if isinstance(default, int | float) and math.isfinite(default):
        return _slider(label, default, hint is float or isinstance(default, float), help)
    if default is None and set(typing.get_args(hint)) == {float, NoneType}:
        return LogSlider(label, (1 / _REACH, _REACH), AUTO, f"{help} auto stands for that.")
    if default is None and set(typing.get_args(hint)) == {int, NoneType}:
        return LogSlider(label, (1, _REACH), AUTO, f"{help} auto stands for that.", kind=int)
    return None


def _slider(label: str, default: float, is_real: bool, help: str) -> Control:
    if not is_real and default <= 100:
        return Slider(label, (min(default, 1), max(10, 5 * default), 1), default, help)
    if not is_real:
        return LogSlider(label, (1, 10 * default), str(default), help, kind=int)
    if default > 0:
        text = f"{default:g}" if float(f"{default:g}") == default else repr(float(default))
        return LogSlider(label, (default / _REACH, default * _REACH), text, help)
    reach = max(1.0, -2.0 * default)
    return Slider(label, (-reach if default else 0.0, reach, reach / 100), float(default), help)
